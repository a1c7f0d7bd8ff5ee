"""What an operator can change. Each setting is also a `SNAKEYARD_*` environment variable."""

from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from snakeyard.errors import InputError
from snakeyard.validation import explain


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SNAKEYARD_", env_ignore_empty=True, frozen=True)

    data: Path = user_data_path("snakeyard", appauthor=False)
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)

    live_games_per_user: PositiveInt = 3
    live_games: PositiveInt = 2000
    idle_game_s: PositiveFloat = 600
    request_bytes: PositiveInt = 2**20
    message_bytes: PositiveInt = 4096

    @classmethod
    def load(cls, **options: Any) -> Self:
        """The environment, overridden by the options that were given."""
        try:
            return cls(**{name: value for name, value in options.items() if value is not None})
        except ValidationError as error:
            named = [{**e, "loc": [f"SNAKEYARD_{e['loc'][0]}".upper()]} for e in error.errors()]
            raise InputError(explain(named)) from None
