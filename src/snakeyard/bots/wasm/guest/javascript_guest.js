// Runs inside QuickJS, beside the bot, and is trusted no more than the bot is.

(() => {
  const { State } = globalThis;
  const LONGEST_LINE = 4096;

  function show(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    return JSON.stringify(value instanceof Set || value instanceof Map ? [...value] : value);
  }

  const log = (...values) => void __log(`${values.map(show).join(" ").slice(0, LONGEST_LINE)}\n`);
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  const numbers = (line) => line.trim().split(" ").map(Number);

  function snake(line) {
    const [length, ...flat] = numbers(line);
    return Array.from({ length }, (_, index) => flat.slice(2 * index, 2 * index + 2));
  }

  function readBoard(lines) {
    const cells = lines.flatMap((line, row) => [...line].map((_, col) => [row, col]));
    return { lines, walls: cells.filter(([row, col]) => lines[row][col] === "#") };
  }

  let board;
  globalThis.__turn = ([header, ...lines]) => {
    const [turn, rows, , moveMs] = numbers(header);
    const deadlineMs = Date.now() + moveMs;
    if (typeof move !== "function") throw new ReferenceError("a bot must define move(state)");
    board ??= readBoard(lines.slice(0, rows).map((line) => line.trim()));
    const state = new State(board, turn, snake(lines[rows]), snake(lines[rows + 1]), deadlineMs);
    const answer = move(state);
    return /^[a-z]+$/.test(answer) && typeof answer === "string" ? answer : String(JSON.stringify(answer));
  };

  globalThis.__selfTest = () =>
    ["std", "os", "require", "process", "fetch"].some((name) => name in globalThis)
      ? "exposed"
      : "confined";
})();
