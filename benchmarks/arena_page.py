"""The arena page in headless Chromium, with no GPU: the cost of a picture, and its smoothness.

Drawing is timed on a real crowd, until its pixels can be read back. The baseline only fills the
canvas. Smoothness is how evenly the camera moves, on your own snake and on somebody else's.
"""

import statistics
import tempfile
import time
from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from benchmarks.report import percentile, report
from tests.browser.actions import button
from tests.support.arena_pages import go_in_circles, listen_to_canvas, speeds, take_pictures
from tests.support.browsers import launch
from tests.support.delays import delayed
from tests.support.processes import serving

WINDOW = {"width": 1280, "height": 780}
CROWDED = {"arena_room_players": 64, "arena_house_share": 1, "arena_world_side": 2000}
TIME_PICTURES = """() => {
    window.costs = [];
    const canvas = document.querySelector("canvas"), context = canvas.getContext("2d");
    const timed = (draw) => {
        const startMs = performance.now();
        draw();
        context.getImageData(0, 0, 1, 1);
        return performance.now() - startMs;
    };
    const schedule = requestAnimationFrame;
    window.requestAnimationFrame = (paint) => schedule((nowMs) => {
        const fillMs = timed(() => context.fillRect(0, 0, canvas.width, canvas.height));
        costs.push([timed(() => paint(nowMs)), fillMs, pictures.at(-1)?.names.length]);
    });
}"""


def open_arena(browser, server):
    page = browser.new_page(viewport=WINDOW, locale="en")
    page.goto(f"{server.url}/arena/")
    button(page, "Watch the leader").click(timeout=180_000)
    return listen_to_canvas(page)


def drawing(browser, server):
    page = open_arena(browser, server)
    page.evaluate(TIME_PICTURES)
    time.sleep(8)
    costs = [cost for cost in page.evaluate("costs") if (cost[2] or 0) >= 30]
    page.close()
    drawn, filled, snakes = zip(*costs, strict=True)
    title = f"{len(costs)} pictures of {statistics.mean(snakes):.0f} snakes on average"
    rows = [
        [name, *(f"{percentile(times, p):.1f} ms" for p in (50, 99))]
        for name, times in (("Snakeyard", drawn), ("Baseline: one fill", filled))
    ]
    report(title, ["", "Median", "99%"], *rows)


def evenness(page):
    time.sleep(2.5)
    take_pictures(page)
    time.sleep(3)
    found = speeds(take_pictures(page))
    return " / ".join(f"{percentile(found, p):.0f}" for p in (1, 50, 99))


def smoothness(browser, server):
    page = open_arena(browser, server)
    watching = evenness(page)
    button(page, "Play").click()
    go_in_circles(page)
    playing = evenness(page)
    page.close()
    return playing, watching


with sync_playwright() as playwright, launch(playwright) as browser, ExitStack() as stack:
    folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2)]
    with serving(folders[0], **CROWDED) as crowded:
        drawing(browser, crowded)
    with serving(folders[1], arena_house_share=0.02) as site, delayed(site, 150, 30) as far:
        report(
            "The camera's speed from picture to picture, at 1% / 50% / 99%; 185 is even",
            ["", "Playing", "Watching"],
            ["150 ms each way, ± 30", *smoothness(browser, far)],
            ["Baseline: no delay", *smoothness(browser, site)],
        )
