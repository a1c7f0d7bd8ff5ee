"""Seeing what an arena page draws, by listening in on its canvas."""

from itertools import pairwise

_LISTEN_TO_CANVAS = """
    window.pictures = [];
    const canvas = CanvasRenderingContext2D.prototype;
    const { setTransform, fillText } = canvas;
    const schedule = requestAnimationFrame;
    let paintMs = 0;
    window.requestAnimationFrame = (paint) => schedule((nowMs) => paint((paintMs = nowMs)));
    canvas.setTransform = function (scale, b, c, d, left, top) {
        const { width, height } = this.canvas;
        const [x, y] = [(width / 2 - left) / scale, (height / 2 - top) / scale];
        pictures.push({ ms: paintMs, x, y, scale, names: [] });
        setTransform.call(this, scale, b, c, d, left, top);
    };
    canvas.fillText = function (name, x, y) {
        pictures.at(-1).names.push(name);
        fillText.call(this, name, x, y);
    };
"""


def listen_to_canvas(page):
    page.evaluate(f"() => {{ {_LISTEN_TO_CANVAS} }}")
    return page


def take_pictures(page):
    """Since they were last taken: when, the camera's place and scale, and the names written."""
    return page.evaluate("pictures.splice(0)")


def go_in_circles(page):
    """Moves the pointer round and round the head, until a key is pressed."""
    page.evaluate("""() => {
        const canvas = document.querySelector("canvas");
        const box = canvas.getBoundingClientRect();
        const timer = setInterval(() => {
            const angle = performance.now() / 400;
            canvas.dispatchEvent(new PointerEvent("pointermove", {
                clientX: box.left + box.width / 2 + 100 * Math.cos(angle),
                clientY: box.top + box.height / 2 + 100 * Math.sin(angle),
            }));
        }, 16);
        addEventListener("keydown", () => clearInterval(timer));
    }""")


def turn_right(page, for_ms):
    """From a straight course. Returns the radians that the camera turned, and in how many ms."""
    return page.evaluate(
        """async (forMs) => {
            const wait = (ms) => new Promise((done) => setTimeout(done, ms));
            const course = ([a, b] = pictures.slice(-2)) => Math.atan2(b.y - a.y, b.x - a.x);
            const canvas = document.querySelector("canvas");
            const box = canvas.getBoundingClientRect();
            await wait(600);
            const [before, startMs] = [course(), performance.now()];
            canvas.dispatchEvent(new PointerEvent("pointermove", {
                clientX: box.left + box.width / 2 - 100 * Math.sin(before),
                clientY: box.top + box.height / 2 + 100 * Math.cos(before),
            }));
            await wait(forMs);
            return [Math.asin(Math.sin(course() - before)), performance.now() - startMs];
        }""",
        for_ms,
    )


def speeds(pictures):
    """Of the camera, in units a second, from each picture to the next."""
    return [
        1000 * abs(complex(b["x"] - a["x"], b["y"] - a["y"])) / max(b["ms"] - a["ms"], 1)
        for a, b in pairwise(pictures)
    ]
