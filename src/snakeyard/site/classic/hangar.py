"""Who may have an autopilot running, and the threads on which all of them think."""

from typing import Annotated

from snakeyard.site.classic.settings import ClassicSettings
from snakeyard.site.places import Places
from snakeyard.site.pools import Pool
from snakeyard.site.services import provided


class Hangar:
    def __init__(self, settings: ClassicSettings) -> None:
        self.places = Places("autopilot", settings.autopilots_per_address, settings.autopilots)
        self.pool = Pool("autopilot", settings.autopilot_threads, settings.autopilots)

    def close(self) -> None:
        self.pool.close()


TheHangar = Annotated[Hangar, provided(Hangar)]
