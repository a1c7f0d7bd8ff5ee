"""Who may have an autopilot running, and the threads on which all of them think."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from snakeyard.site.classic.settings import ClassicSettings
from snakeyard.site.pools import Pool
from snakeyard.site.refusals import Refusal
from snakeyard.site.services import provided


class Hangar:
    def __init__(self, settings: ClassicSettings) -> None:
        self._settings = settings
        self._address_of: dict[int, str] = {}
        """By user."""
        self.pool = Pool("autopilot", settings.autopilot_threads, settings.autopilots)

    @contextmanager
    def place(self, user_id: int, address: str) -> Iterator[None]:
        """Raises `Refusal` if the user has one, or the address or the site has none left."""
        self._admit(user_id, address)
        self._address_of[user_id] = address
        try:
            yield
        finally:
            del self._address_of[user_id]

    def close(self) -> None:
        self.pool.close()

    def _admit(self, user_id: int, address: str) -> None:
        if user_id in self._address_of:
            detail = "you already have an autopilot running, and the limit is 1; close that one"
            raise Refusal(429, "autopilot_yours", detail)
        most = self._settings.autopilots_per_address
        if list(self._address_of.values()).count(address) >= most:
            detail = f"your address has reached its limit of {most} autopilots; try again later"
            raise Refusal(429, "autopilot_address", detail, most=most)
        most = self._settings.autopilots
        if len(self._address_of) >= most:
            detail = f"the site has reached its limit of {most} autopilots; try again later"
            raise Refusal(429, "autopilot_site", detail, most=most)


TheHangar = Annotated[Hangar, provided(Hangar)]
