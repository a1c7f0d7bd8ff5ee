"""Which database goes with a data folder, so that a test names only the folder."""

from pathlib import Path

from pydantic import SecretStr
from sqlalchemy import text

from snakeyard.site.storage.database import open_backend, open_database

_urls = {}
_default_cluster = None


def by_default_on(cluster):
    global _default_cluster
    _default_cluster = cluster


def place(data, url):
    """None is SQLite."""
    _urls[Path(data)] = url
    return data


def url_of(data):
    if _default_cluster and Path(data) not in _urls:
        place(data, _default_cluster.new_database())
    return _urls.get(Path(data))


def opened(data, **options):
    return open_database(data, _secret_url_of(data), **options)


def query(data, sql, **parameters):
    """One statement, committed, with no migration before it."""
    with open_backend(data, _secret_url_of(data)) as backend, backend.writing.begin() as connection:
        result = connection.execute(text(sql), parameters)
        return [tuple(row) for row in result] if result.returns_rows else None


def _secret_url_of(data):
    url = url_of(data)
    return SecretStr(url) if url else None
