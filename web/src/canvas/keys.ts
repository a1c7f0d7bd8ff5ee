import type { Direction } from "./grid";

// Keys are named by their place (`code`), which no layout, Caps Lock or input method changes.
export const WASD: Record<string, Direction> = { KeyW: 0, KeyD: 1, KeyS: 2, KeyA: 3 };
export const ARROWS: Record<string, Direction> = {
  ArrowUp: 0,
  ArrowRight: 1,
  ArrowDown: 2,
  ArrowLeft: 3,
};

const TYPING = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox])";
const PRESSABLE = "button, a, summary, [type=checkbox]";

/**
 * Hands the game every key that is not meant for a field, a control or the browser.
 * A key that `press` returns true for does nothing else, so it never scrolls the page.
 */
export function listenToKeys(press: (code: string, held: boolean) => boolean): () => void {
  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : null;
    if (target?.closest(TYPING)) return;
    if (["Space", "Enter"].includes(event.code) && target?.closest(PRESSABLE)) return;
    if (press(event.code, event.repeat)) event.preventDefault();
  }
  window.addEventListener("keydown", onKeyDown);
  return () => window.removeEventListener("keydown", onKeyDown);
}
