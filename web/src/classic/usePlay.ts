import { useEventListener } from "@vueuse/core";
import { computed, onBeforeUnmount, ref, shallowReactive, shallowRef, toRef, watch } from "vue";

import { useMe } from "@/stores/me";

import { SEEDS } from "./dice";
import { Game } from "./game";
import { Run } from "./run";
import { useBests } from "./useBests";
import type { BoardChoice } from "./useBoardChoice";
import { useOutbox } from "./useOutbox";
import { useTickets } from "./useTickets";

/** One run after another on the chosen board. Nothing here makes a key wait for the server. */
export function usePlay(choice: BoardChoice, onCounted: () => void) {
  const me = useMe();
  const tickets = useTickets(toRef(choice, "preset"));
  const bests = useBests();
  const outbox = useOutbox(() => {
    void bests.refresh();
    onCounted();
  });

  function deal() {
    const ticket = tickets.spare.value;
    const seed = ticket?.seed ?? Math.floor(Math.random() * SEEDS);
    const game = shallowReactive(new Game(Run.seeded(choice.settings, seed)));
    return { game, ticket, board: choice.key, userId: me.account?.id };
  }

  const round = shallowRef(deal());
  const game = computed(() => round.value.game);
  const isNewBest = ref(false);

  function settle() {
    const { game, ticket, board, userId } = round.value;
    const { score, moves } = game.run;
    isNewBest.value = userId === me.account?.id && bests.offer(board, score);
    if (ticket && userId && score)
      outbox.post({ userId, ticket: ticket.id, moves: moves.join("") });
  }

  /** A run that is left unfinished counts as far as it got. */
  function restart() {
    if (game.value.phase !== "over") settle();
    round.value = deal();
  }

  watch(
    () => game.value.phase,
    (phase, before) => {
      if (before === "waiting") tickets.spend();
      if (phase === "over") settle();
    },
    { flush: "sync" },
  );
  watch(tickets.spare, () => game.value.phase === "waiting" && restart());
  watch([() => choice.key, () => me.account?.id], restart);
  useEventListener(document, "visibilitychange", () => document.hidden && game.value.pause());
  useEventListener("pagehide", restart);
  onBeforeUnmount(restart);

  return {
    game,
    restart,
    isNewBest,
    unsent: outbox.waiting,
    best: computed(() => Math.max(bests.on(choice.key), game.value.score)),
    ranked: computed(() => !!round.value.ticket),
    delivery: computed(() => round.value.ticket && outbox.deliveries.get(round.value.ticket.id)),
  };
}
