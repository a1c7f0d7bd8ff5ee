"""Places for one kind of computing job: one for each user, and only so many for all of them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from snakeyard.site.refusals import Refusal


class Places:
    def __init__(self, kind: str, per_address: int, in_all: int) -> None:
        self._kind = kind
        self._per_address = per_address
        self._in_all = in_all
        self._address_of: dict[Hashable, str] = {}

    @contextmanager
    def take(self, user: Hashable, address: str) -> Iterator[None]:
        """Raises `Refusal` if the user has one, or the address or the site has none left."""
        kind = self._kind
        if user in self._address_of:
            detail = f"you already have an {kind} running, and the limit is 1"
            raise Refusal(429, f"{kind}_yours", detail)
        for who, taken, most in (
            ("address", list(self._address_of.values()).count(address), self._per_address),
            ("site", len(self._address_of), self._in_all),
        ):
            if taken >= most:
                detail = f"this {who} has reached its {kind} limit of {most}; try again later"
                raise Refusal(429, f"{kind}_{who}", detail, most=most)
        self._address_of[user] = address
        try:
            yield
        finally:
            del self._address_of[user]
