"""What the commands share: their consoles and common options."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress, ProgressColumn

# No markup: names and messages are the user's text, and may hold brackets.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone, an object a line.")]
ReplayPath = Annotated[
    Path, typer.Argument(metavar="FILE", help="A .json or .jsonl replay file.", readable=False)
]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where the site keeps its data.", readable=False),
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run your own Java or C++ with no sandbox.")
]

PLAYER_HELP = "house:NAME, a source file, kob:FILE, botzone:FILE or cmd:COMMAND."


def progress_bar(*more_columns: ProgressColumn) -> Progress:
    """On standard error, and only where a person is watching it."""
    return Progress(
        *Progress.get_default_columns(),
        *more_columns,
        console=err,
        transient=True,
        redirect_stdout=False,
        disable=not err.is_terminal,
    )
