import { useDocumentVisibility, useEventListener, useIntervalFn } from "@vueuse/core";
import { onScopeDispose, reactive, ref, shallowRef } from "vue";

import { answer, api, type Problem, refusal, type Schemas, socketUrl } from "@/api/client";
import { useAttempt } from "@/composables/useAttempt";

import { Game } from "./game";
import type { Board } from "./sight";
import * as wire from "./wire";

const RETRY_MS = 4000;
const RELOADED_FOR = "arena-reloaded-for";

type Said = Schemas["ArenaConversation"]["server"];

/** A seat in a room: taken at once to watch from, and taken again if it is lost. */
export function useArena(wantedRoom: string) {
  const { attempt, problem } = useAttempt();
  const link = ref<"none" | "connecting" | "preparing" | "open">("none");
  const game = shallowRef<Game>();
  const welcome = shallowRef<Schemas["Welcome"]>();
  const death = shallowRef<Schemas["Died"]>();
  const board = shallowRef<Board>();
  const status = reactive({ playing: false, score: 0, rank: 0, focus: -1 });
  /** The colour that was asked for, until the snake appears. */
  const entering = ref<number>();
  let socket: WebSocket | undefined;
  let isDisposed = false;

  function send(message: wire.Message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(message);
  }

  async function connect() {
    link.value = "connecting";
    const body = { room: welcome.value?.room ?? wantedRoom };
    const admission = await attempt(() => answer(api.POST("/api/arena/tickets", { body })));
    if (!admission || isDisposed) return lose();
    socket = new WebSocket(socketUrl(admission.url));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) =>
      typeof data === "string" ? hear(JSON.parse(data)) : see(data);
    socket.onclose = lose;
  }

  function lose() {
    problem.value ??= refusal("offline").problem;
    link.value = "none";
    status.playing = false;
    entering.value = undefined;
  }

  function hear(said: Said) {
    if (said.type === "preparing") link.value = "preparing";
    else if (said.type === "died") death.value = said;
    else if (said.type === "error") problem.value = said satisfies Problem;
    else if (said.type === "welcome") {
      link.value = "open";
      welcome.value = said;
      game.value = new Game(said.side, send);
      if (entering.value) send(wire.play(entering.value));
    }
  }

  function see(frame: ArrayBuffer) {
    if (!game.value) return;
    const { playing, rank, focus } = game.value.hear(frame, performance.now());
    const { tracks, board: latest } = game.value.sight;
    Object.assign(status, { playing, rank, focus, score: tracks.get(focus)?.score ?? 0 });
    board.value = latest;
    if (playing) entering.value = death.value = undefined;
  }

  function play(colour: number) {
    entering.value = colour;
    if (link.value === "open") send(wire.play(colour));
    else if (link.value === "none") void connect();
  }

  function watch() {
    death.value = undefined;
    send(wire.watch());
  }

  // A page may reach only the servers that the site knew when it sent the page.
  useEventListener(document, "securitypolicyviolation", ({ blockedURI }) => {
    const server = /^wss?:\/\/[^/]+/.exec(blockedURI)?.[0];
    if (!server || sessionStorage.getItem(RELOADED_FOR) === server) return;
    sessionStorage.setItem(RELOADED_FOR, server);
    location.reload();
  });
  const visibility = useDocumentVisibility();
  useIntervalFn(
    () => link.value === "none" && visibility.value === "visible" && connect(),
    RETRY_MS,
  );
  onScopeDispose(() => {
    isDisposed = true;
    socket?.close();
  });
  void connect();

  return { link, game, welcome, death, board, status, entering, problem, play, watch };
}
