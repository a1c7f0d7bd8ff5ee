"""Runs of classic snake, and ways to get them onto the site."""

from snakeyard.games.classic.grid import DOWN, LEFT, RIGHT, UP, step
from snakeyard.games.classic.rules import begin
from snakeyard.games.classic.settings import PRESETS
from tests.support.databases import query

HOUR_S = 3600


def round_the_board(run):
    """The next move on a cycle through every cell, for a board with an even number of rows."""
    (row, col), settings = run.snake[0], run.settings
    if col == 0:
        return UP if row else RIGHT
    if row % 2 == 0:
        return RIGHT if col < settings.cols - 1 else DOWN
    return LEFT if col > 1 or row == settings.rows - 1 else DOWN


def circle(settings, seed, until):
    run = begin(settings, seed)
    while not run.ending and not until(run):
        run.advance(round_the_board(run))
    return run


def scoring(ticket, score):
    return circle(PRESETS[ticket["preset"]], ticket["seed"], lambda run: run.score == score)


def first_meal(run):
    """Head straight for the food, and then on into the edge."""

    def distance(way):
        row, col = step(run.snake[0], way)
        return not run.settings.holds((row, col)), abs(row - run.food[0]) + abs(col - run.food[1])

    while not run.score:
        run.advance(min((way for way in range(4) if not run.reverses(way)), key=distance))
    while not run.ending:
        run.advance(run.heading)
    return run


def backdate(server, ticket, seconds=24 * HOUR_S):
    """As if the seed had been handed out that much earlier, so that no test has to wait."""
    query(
        server.data,
        "UPDATE classic_tickets SET issued_at = issued_at - :ms WHERE public_id = :id",
        ms=round(seconds * 1000),
        id=ticket["id"],
    )
    return ticket


def take_ticket(client, preset="classic"):
    return client.submit("/api/classic/tickets", preset=preset)


def send_run(client, ticket, moves):
    return client.post("/api/classic/runs", json={"ticket": ticket["id"], "moves": moves})


def set_score(server, client, score, preset="classic"):
    ticket = backdate(server, take_ticket(client, preset))
    return send_run(client, ticket, scoring(ticket, score).moves).raise_for_status().json()
