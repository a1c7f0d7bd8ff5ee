"""The whole site, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

from fastapi import APIRouter, FastAPI
from pydantic import BaseModel

from snakeyard.site.duels import routes as duels
from snakeyard.site.duels.hall import Hall
from snakeyard.site.refusals import RESPONSES
from snakeyard.site.replays import routes as replays
from snakeyard.site.services import provide
from snakeyard.site.settings import Settings
from snakeyard.site.shell import create_shell
from snakeyard.site.storage.database import Database


class Health(BaseModel):
    status: Literal["ok"]


api = APIRouter(prefix="/api", responses=RESPONSES)
for feature in (duels, replays):
    api.include_router(feature.router)


@api.get("/health")
async def health() -> Health:
    return Health(status="ok")


def create_app(settings: Settings, database: Database) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with Hall(database, settings).open() as hall:
            provide(app, database, hall)
            yield

    app = create_shell(settings, "/pk/", lifespan)
    app.include_router(api)
    return app
