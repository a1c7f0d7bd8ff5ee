"""What the person who runs a site can do behind its back."""

import sqlite3
from contextlib import closing

from tests.support.processes import snakeyard


def sql(server, statement, *values):
    with closing(sqlite3.connect(server.data / "snakeyard.sqlite3")) as database, database:
        return database.execute(statement, values).fetchall()


def promoted(server, client):
    """A client who has signed up, as an administrator."""
    sql(server, "UPDATE users SET is_admin = 1 WHERE id = ?", client.sign_up().me["id"])
    return client


def reset_link(server, name):
    finished = snakeyard("admin", "reset-link", name, "--site", server.url, "--data", server.data)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
