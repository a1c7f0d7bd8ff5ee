"""The features that put games on the queue."""

from snakeyard.site.queue.orders import Kind, Promoter
from snakeyard.site.settings import Settings
from snakeyard.site.tournaments.promoter import TournamentPromoter


def promoters(settings: Settings) -> dict[Kind, Promoter]:  # noqa: ARG001
    return {
        # The ladder.
        #
        # Comparisons.
        #
        Kind.TOURNAMENT: TournamentPromoter(),
    }
