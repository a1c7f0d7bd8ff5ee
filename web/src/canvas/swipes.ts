import type { Direction } from "./grid";

const SHORTEST_PX = 24;

/**
 * Reports each swipe on the element as soon as it is long enough to tell, with where it began:
 * 0 is the left edge and 1 the right. Swipes there do not scroll the page.
 */
export function listenToSwipes(
  element: HTMLElement,
  swipe: (direction: Direction, across: number) => void,
): () => void {
  const origins = new Map<number, PointerEvent>();

  function onMove(event: PointerEvent) {
    const origin = origins.get(event.pointerId);
    if (!origin) return;
    const [right, down] = [event.clientX - origin.clientX, event.clientY - origin.clientY];
    if (Math.hypot(right, down) < SHORTEST_PX) return;
    origins.delete(event.pointerId);
    const box = element.getBoundingClientRect();
    const sideways = Math.abs(right) > Math.abs(down);
    swipe(sideways ? (right > 0 ? 1 : 3) : down > 0 ? 2 : 0, (origin.clientX - box.x) / box.width);
  }

  const stop = new AbortController();
  const options = { signal: stop.signal };
  element.style.touchAction = "none";
  element.addEventListener(
    "pointerdown",
    (event) => event.pointerType !== "mouse" && origins.set(event.pointerId, event),
    options,
  );
  element.addEventListener("pointermove", onMove, options);
  for (const end of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(end, (event) => origins.delete(event.pointerId), options);
  }
  return () => stop.abort();
}
