"""Take the pictures in the README and the docs, by playing on a real site.

scripts/uv run python -m scripts.screenshots
"""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.browser.actions import button, expect_turn, press, sign_up
from tests.support.browsers import launch
from tests.support.clients import Client
from tests.support.processes import serving
from tests.support.tournaments import Tournament

PICTURES = Path(__file__).parents[1] / "docs/pictures"
ENTRANTS = "Adder", "Boa", "竹叶青", "Krait", "Mamba", "Sidewinder", "小白蛇"


def duel(page: Page) -> None:
    """Steer by hand along the moves of a game that two house bots played on the same seed."""

    def start(first: str) -> str:
        body = {"players": [first, "house:flood"], "seed": 12}
        game: str = page.request.post("/api/duels", data=body).json()["id"]
        page.goto(f"/pk/{game}/")
        return game

    model = start("house:flood")
    while not (replay := page.request.get(f"/api/duels/{model}/replay")).ok:
        page.wait_for_timeout(100)
    start("me")
    for turn, digit in enumerate(replay.json()["moves"][0][:28], start=1):
        expect_turn(page, turn)
        press(page, "wdsa"[int(digit)])
    expect_turn(page, turn + 1)


def arena(page: Page) -> None:
    page.goto("/arena/")
    page.wait_for_timeout(20_000)  # For the house snakes to grow.
    page.get_by_role("button", name="Play").click()
    page.wait_for_timeout(1500)


def classic(page: Page) -> None:
    page.goto("/classic/autopilot/")
    page.get_by_role("slider").wait_for()
    press(page, *["ArrowUp"] * 4)
    page.wait_for_timeout(5000)


def editor(page: Page) -> None:
    page.goto("/")
    sign_up(page, "author").goto("/user/bot/new/")
    button(page, "Try it").click()
    page.locator(".inspector").wait_for()
    page.wait_for_timeout(2500)


def tournament(page: Page) -> None:
    with ExitStack() as stack:
        organiser, *entrants = (
            stack.enter_context(Client(site.url)).sign_up(name)
            for name in ("Coding club", *ENTRANTS)
        )
        terms = {"name": "Winter cup", "format": "knockout", "house": ["flood"]}
        cup = Tournament.of(organiser, entrants, **terms).start()
        cup.finish()
    page.goto(f"/tournaments/{cup.id}/")
    page.get_by_role("group", name="Bracket").wait_for()


with tempfile.TemporaryDirectory() as data, serving(data) as site, sync_playwright() as playwright:
    for scene in (duel, arena, classic, editor, tournament):
        page = launch(playwright).new_page(
            base_url=site.url, locale="en", viewport={"width": 1120, "height": 720}
        )
        scene(page)
        page.screenshot(path=PICTURES / f"{scene.__name__}.png")
        page.close()
