"""The features that put games on the queue."""

from snakeyard.site.comparisons.promoter import ComparisonPromoter
from snakeyard.site.queue.orders import Kind, Promoter
from snakeyard.site.settings import Settings


def promoters(settings: Settings) -> dict[Kind, Promoter]:  # noqa: ARG001
    return {
        # The ladder.
        #
        Kind.COMPARISON: ComparisonPromoter(),
        #
        # Tournaments.
    }
