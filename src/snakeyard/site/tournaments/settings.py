"""What an operator can change. Each is a `SNAKEYARD_TOURNAMENT_*` environment variable."""

from functools import cache
from typing import Annotated

from fastapi import Depends
from pydantic import Field, PositiveInt
from pydantic_settings import SettingsConfigDict

from snakeyard.site.environment import EnvironmentSettings


class Limits(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="SNAKEYARD_TOURNAMENT_")

    per_user: PositiveInt = 30
    entrants: int = Field(300, ge=2)
    games: PositiveInt = 12_000


@cache
def limits() -> Limits:
    return Limits.load()


TheLimits = Annotated[Limits, Depends(limits)]
