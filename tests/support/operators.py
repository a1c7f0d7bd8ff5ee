"""What the person who runs a site can do behind its back."""

from tests.support.databases import query
from tests.support.processes import snakeyard


def promote(server, name):
    query(server.data, "UPDATE users SET is_admin = TRUE WHERE name = :name", name=name)


def promoted(server, client):
    """A client who has signed up, as an administrator."""
    promote(server, client.sign_up().me["username"])
    return client


def reset_link(server, name):
    finished = snakeyard("admin", "reset-link", name, "--site", server.url, "--data", server.data)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
