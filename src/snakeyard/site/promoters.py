"""The features that put games on the queue."""

from random import Random

from snakeyard.site.comparisons.promoter import ComparisonPromoter
from snakeyard.site.ladder.promoter import LadderPromoter
from snakeyard.site.queue.orders import Kind, Promoter
from snakeyard.site.settings import Settings
from snakeyard.site.tournaments.promoter import TournamentPromoter


def promoters(settings: Settings) -> dict[Kind, Promoter]:
    return {
        Kind.LADDER: LadderPromoter(settings.ladder, Random()),
        Kind.COMPARISON: ComparisonPromoter(),
        Kind.TOURNAMENT: TournamentPromoter(),
    }
