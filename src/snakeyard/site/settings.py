"""What an operator can change. Each setting is also a `SNAKEYARD_*` environment variable."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from snakeyard.errors import InputError
from snakeyard.site.classic.settings import ClassicSettings
from snakeyard.site.rates import Rates
from snakeyard.site.services import provided
from snakeyard.validation import explain

SignUp = Literal["open", "invite", "closed"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SNAKEYARD_", env_nested_delimiter="__", env_ignore_empty=True, frozen=True
    )

    data: Path = user_data_path("snakeyard", appauthor=False)
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    sign_up: SignUp = "open"

    move_ms: PositiveInt = 5000
    ready_s: PositiveFloat = 60
    countdown_s: PositiveFloat = 3
    grace_s: PositiveFloat = 15
    rated_games_per_pair: PositiveInt = 5
    guest_game_days: PositiveFloat = 30

    live_games_per_user: PositiveInt = 3
    live_games: PositiveInt = 2000
    idle_game_s: PositiveFloat = 600
    bots_per_user: PositiveInt = 20
    versions_per_bot: PositiveInt = 200
    runner_idle_s: PositiveFloat = 20
    runners: PositiveInt | None = None
    spectators: PositiveInt = 500
    classic: ClassicSettings = ClassicSettings()
    rates: Rates = Rates()
    request_bytes: PositiveInt = 2**20
    message_bytes: PositiveInt = 4096

    @classmethod
    def load(cls, **options: Any) -> Self:
        """The environment, overridden by the options that were given."""
        try:
            return cls(**{name: value for name, value in options.items() if value is not None})
        except ValidationError as error:
            fault = error.errors()[0]
            variable = "SNAKEYARD_" + "__".join(map(str, fault["loc"])).upper()
            raise InputError(explain([{**fault, "loc": [variable]}])) from None


TheSettings = Annotated[Settings, provided(Settings)]
