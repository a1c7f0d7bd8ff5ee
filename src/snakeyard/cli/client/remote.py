"""The site that `snakeyard login` chose, as the other commands reach it."""

from pathlib import Path
from typing import Any, Self

from platformdirs import user_config_path
from pydantic import BaseModel, ValidationError

from snakeyard.errors import InputError

_TIMEOUT_S = 60


def _path() -> Path:
    return user_config_path("snakeyard", appauthor=False) / "login.json"


class Remote(BaseModel):
    url: str
    token: str = ""

    @classmethod
    def load(cls) -> Self:
        try:
            return cls.model_validate_json(_path().read_bytes())
        except (OSError, ValidationError):
            raise InputError("you are not logged in; run: snakeyard login URL") from None

    def save(self) -> None:
        try:
            _path().parent.mkdir(parents=True, exist_ok=True)
            _path().touch(mode=0o600)
            _path().write_text(self.model_dump_json(), "utf-8")
        except OSError as error:
            raise InputError(f"{_path()}: {error.strerror}") from None

    def forget(self) -> None:
        _path().unlink()

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def call(self, method: str, path: str, body: object = None) -> Any:
        """The decoded answer. Raises `InputError` with the site's own words for a refusal."""
        import httpx

        try:
            response = httpx.request(
                method, self.url + path, json=body, headers=self.headers, timeout=_TIMEOUT_S
            )
            answer = response.json() if response.content else None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise InputError(f"cannot reach {self.url}: {error}") from None
        except ValueError:
            answer = None
        else:
            if response.is_success:
                return answer
        match answer:
            case {"code": "log_in"}:
                raise InputError(f"your token has been revoked; run: snakeyard login {self.url}")
            case {"detail": str(detail), "code": str(code)}:
                raise InputError(f"{self.url}: {detail}", code)
        raise InputError(f"{self.url} does not answer as a Snakeyard does ({response.status_code})")
