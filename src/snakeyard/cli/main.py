"""The entry point. Bad input, wherever it is found, ends here as one line and status 2."""

import gc
import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from snakeyard.cli import (
    analyse,
    arena,
    autopilot,
    backup,
    compare,
    connect,
    doctor,
    login,
    match,
    new,
    push,
    restore,
    serve,
    tournament,
    verify,
    watch,
    worker,
)
from snakeyard.cli.admin import admin
from snakeyard.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (
    serve.serve,
    worker.worker,
    match.match,
    compare.compare,
    tournament.tournament,
    verify.verify,
    watch.watch,
    autopilot.autopilot,
    arena.arena,
    analyse.analyse,
    new.new,
    doctor.doctor,
    login.login,
    login.logout,
    push.push,
    connect.connect,
    backup.backup,
    restore.restore,
):
    app.command()(command)
app.add_typer(admin, name="admin")


@app.callback(invoke_without_command=True)
def snakeyard(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play snake, and write bots that play it."""
    if show_version:
        typer.echo(version("snakeyard"))
        raise typer.Exit
    if not context.invoked_subcommand:
        typer.echo(context.get_help())


def main() -> NoReturn:
    # Loading the libraries makes many objects and no garbage. By default a fifth of the time that
    # the site takes to start would go on collecting.
    gc.set_threshold(50_000)
    try:
        sys.exit(app(prog_name="snakeyard", standalone_mode=False))
    except InputError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(INTERRUPTED)


def _refuse(cause: str) -> NoReturn:
    typer.echo(" ".join(cause.splitlines()), err=True)
    sys.exit(BAD_INPUT)
