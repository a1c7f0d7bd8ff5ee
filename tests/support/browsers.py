"""Real Chromium, and ways to see what it has drawn."""

import shutil

from tests.support.processes import eventually

BLUE, RED, WHITE, BLACK = "#4876EC", "#F94848", "#FFFFFF", "#000000"
WALL, GRASS = "#B37226", ("#AAD751", "#A2D149")
PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}

_COLOUR_AT = """([rows, cols, row, col]) => {
    const canvas = document.querySelector("canvas");
    if (!canvas?.width) return null;
    const cell = Math.floor(Math.min(canvas.width / cols, canvas.height / rows));
    const x = (canvas.width - cell * cols) / 2 + (col + 0.5) * cell;
    const y = (canvas.height - cell * rows) / 2 + (row + 0.5) * cell;
    const rgb = canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3);
    return "#" + [...rgb].map((n) => n.toString(16).padStart(2, "0")).join("").toUpperCase();
}"""


def launch(playwright, *flags):
    """The system's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        # Without a screen, an emulated GPU is far slower than none.
        args=["--disable-gpu", *flags],
    )


def colour_at(page, row, col, size=(13, 14)):
    """The canvas at the centre of a cell. Fractions reach the points between."""
    return page.evaluate(_COLOUR_AT, [*size, row, col])


def wait_for_colour(page, row, col, colour, size=(13, 14)):
    eventually(lambda: colour_at(page, row, col, size) == colour)
