from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response

from snakeyard.site.accounts.identity import Member, Visitor
from snakeyard.site.fields import Created, RowId, ShortText
from snakeyard.site.queue.scheduler import TheScheduler
from snakeyard.site.rates import Address, TheLimiter
from snakeyard.site.settings import TheSettings
from snakeyard.site.storage.database import TheDatabase
from snakeyard.site.tournaments import downloads, entries, models, results, store, views

router = APIRouter(prefix="/tournaments", tags=["tournaments"])


class CsvResponse(Response):
    media_type = "text/csv"


class ZipResponse(Response):
    media_type = "application/zip"


async def _saving(member: Member, limiter: TheLimiter) -> None:
    limiter.count("saves", member.id)


async def _downloading(member: Member, limiter: TheLimiter) -> None:
    limiter.count("downloads", member.id)


async def _guessing(member: Member, limiter: TheLimiter, address: Address) -> AsyncIterator[None]:
    """A right code clears the user's count. The address's is never cleared."""
    limiter.count("join_codes", member.id)
    limiter.count("logins", "join code", address)
    yield
    limiter.forget("join_codes", member.id)


SAVING, DOWNLOADING = [Depends(_saving)], [Depends(_downloading)]
GUESSING = [Depends(_guessing, scope="function")]


@router.get("")
async def list_tournaments(member: Member, database: TheDatabase) -> list[models.TournamentSummary]:
    """Those that the user organises or has joined, newest first."""
    return await database.read(views.mine, member.id)


@router.post("", status_code=201, dependencies=SAVING)
async def create_tournament(
    form: models.NewTournament,
    member: Member,
    database: TheDatabase,
    settings: TheSettings,
    scheduler: TheScheduler,
) -> Created:
    public_id = await database.write(store.create, member.id, form, settings.tournaments)
    scheduler.wake()
    return Created(id=public_id)


@router.post("/look-up", dependencies=GUESSING)
async def look_up_tournament(
    form: models.JoinCode, member: Member, database: TheDatabase
) -> models.TournamentSummary:
    return await database.read(views.invitation, form.code, member.id)


@router.post("/join", dependencies=GUESSING)
async def join_tournament(
    form: models.Joining, member: Member, database: TheDatabase, settings: TheSettings
) -> Created:
    """The organiser will see the name and number, the entered source and its failure logs."""
    return Created(id=await database.write(entries.join, member.id, form, settings.tournaments))


@router.get("/{key}")
async def show_tournament(
    key: ShortText, visitor: Visitor, database: TheDatabase
) -> models.Tournament:
    return await database.read(views.show, key, visitor.id if visitor else None)


@router.put("/{key}", status_code=204, dependencies=SAVING)
async def change_tournament(
    key: ShortText,
    plan: models.Plan,
    member: Member,
    database: TheDatabase,
    settings: TheSettings,
    scheduler: TheScheduler,
) -> None:
    await database.write(store.replan, key, member.id, plan, settings.tournaments)
    scheduler.wake()


@router.delete("/{key}", status_code=204)
async def delete_tournament(
    key: ShortText, member: Member, database: TheDatabase, scheduler: TheScheduler
) -> None:
    await database.write(store.remove, key, member.id)
    scheduler.wake()


@router.post("/{key}/start", status_code=204)
async def start_tournament(
    key: ShortText, member: Member, database: TheDatabase, scheduler: TheScheduler
) -> None:
    await database.write(store.ask_to_start, key, member.id)
    scheduler.wake()


@router.put("/{key}/identity", status_code=204, dependencies=SAVING)
async def correct_identity(
    key: ShortText, identity: models.Identity, member: Member, database: TheDatabase
) -> None:
    await database.write(entries.correct, key, member.id, identity)


@router.post("/{key}/submission", status_code=204, dependencies=SAVING)
async def submit_bot(
    key: ShortText,
    form: models.Submitted,
    member: Member,
    database: TheDatabase,
    scheduler: TheScheduler,
) -> None:
    """The verdict of its trial game appears in the tournament's `entry`."""
    await database.write(entries.submit, key, member.id, form)
    scheduler.wake()


@router.get("/{key}/entries")
async def list_entries(key: ShortText, member: Member, database: TheDatabase) -> models.Register:
    return await database.read(views.register, key, member.id)


@router.delete("/{key}/entries/{entry_id}", status_code=204)
async def remove_entry(
    key: ShortText, entry_id: RowId, member: Member, database: TheDatabase, scheduler: TheScheduler
) -> None:
    await database.write(entries.remove, key, entry_id, member.id)
    scheduler.wake()


@router.get("/{key}/entries/{entry_id}/failures")
async def list_failures(
    key: ShortText, entry_id: RowId, member: Member, database: TheDatabase
) -> list[models.FailureLog]:
    return await database.read(views.failures, key, entry_id, member.id)


@router.get("/{key}/results", response_model=models.TournamentResults)
async def show_results(key: ShortText, database: TheDatabase) -> Response:
    return Response(await database.read(results.results_json, key), media_type="application/json")


@router.get("/{key}/games")
async def list_tournament_games(
    key: ShortText,
    database: TheDatabase,
    limiter: TheLimiter,
    address: Address,
    pairing: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> list[models.TournamentGame]:
    """Those played so far. `pairing` is a place in the results' `pairings`."""
    if pairing is None:
        limiter.count("downloads", address)
    return await database.read(results.games, key, pairing)


@router.get("/{key}/results.csv", response_class=CsvResponse, dependencies=DOWNLOADING)
async def download_results(key: ShortText, member: Member, database: TheDatabase) -> Response:
    name, content = await database.read(downloads.spreadsheet, key, member.id)
    return CsvResponse(content, headers=_saved_as(name, ".csv"))


@router.get("/{key}/sources.zip", response_class=ZipResponse, dependencies=DOWNLOADING)
async def download_sources(key: ShortText, member: Member, database: TheDatabase) -> Response:
    name, content = await database.read(downloads.archive, key, member.id)
    return ZipResponse(content, headers=_saved_as(name, ".zip"))


def _saved_as(name: str, suffix: str) -> dict[str, str]:
    file = quote(downloads.file_name(name) or "tournament") + suffix
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{file}"}
