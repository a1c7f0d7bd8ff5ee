"""Dependencies that tell a route who is asking."""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from snakeyard.site.accounts import sessions
from snakeyard.site.accounts.sessions import User
from snakeyard.site.storage.database import TheDatabase

COOKIE = "snakeyard_session"


async def _visitor(connection: HTTPConnection, database: TheDatabase) -> User | None:
    token = connection.cookies.get(COOKIE)
    return await database.read(sessions.find_user, token) if token else None


Visitor = Annotated[User | None, Depends(_visitor)]
"""Whoever the cookie stands for, if anybody."""


async def _somebody(
    visitor: Visitor, request: Request, response: Response, database: TheDatabase
) -> User:
    if visitor:
        return visitor
    guest, token = await database.write(sessions.create_guest)
    response.set_cookie(
        COOKIE,
        token,
        max_age=int(sessions.LIFETIME.total_seconds()),
        httponly=True,
        secure=request.url.scheme == "https",
    )
    return guest


Somebody = Annotated[User, Depends(_somebody)]
"""The visitor, made a guest on the spot if need be."""
