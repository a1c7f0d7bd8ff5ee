<script setup lang="ts">
import { Clapperboard, FastForward, Flag, RotateCcw, WifiOff } from "@lucide/vue";
import { computed, useTemplateRef } from "vue";

import type { Schemas } from "@/api/client";
import type { Seat } from "@/canvas/duel/picture";
import { listenToKeys } from "@/canvas/keys";
import ConfirmButton from "@/components/ConfirmButton.vue";
import DirectionPad from "@/components/DirectionPad.vue";
import GameLayout from "@/components/GameLayout.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useWhileMounted } from "@/composables/useWhileMounted";
import { useControls } from "@/duel/useControls";
import { useLiveDuel } from "@/duel/useLiveDuel";

import DuelBoard from "./DuelBoard.vue";
import EndingWords from "./EndingWords.vue";
import KeyHints from "./KeyHints.vue";
import ScoreBoard from "./ScoreBoard.vue";

const { initial } = defineProps<{ initial: Schemas["GameInfo"] }>();
const game = useLiveDuel(initial);
const { info, timeline, playhead, picture, waiting, result, score, steering, problem, dropped } =
  game;

const seats = initial.my_seats;
const me = seats.length === 1 ? seats[0] : undefined;
const board = useTemplateRef("board");

useControls(
  seats,
  computed(() => board.value?.$el),
  (seat, direction, held) => steering.press(seat, direction, held),
);
useWhileMounted(() =>
  listenToKeys(
    (code, held) =>
      code === "Enter" && !held && !!result.value && initial.mine && game.askRematch(),
  ),
);

function doing(seat: Seat): string | undefined {
  if (result.value || !waiting.value || game.botsOnly) return undefined;
  if (!waiting.value.seats.includes(seat)) return "duel.chosen";
  return seats.includes(seat) ? "duel.yourMove" : "duel.thinking";
}
</script>

<template>
  <GameLayout>
    <template #head>
      <ScoreBoard v-slot="{ seat }" :players="info.players" :score :my-seats="seats">
        <span v-if="doing(seat)" :class="{ awaited: waiting?.seats.includes(seat) }">
          {{ $t(doing(seat) ?? "") }}
        </span>
      </ScoreBoard>
    </template>

    <DuelBoard ref="board" :picture @frame="playhead.advance($event)" />
    <div v-if="seats.length && !result" class="pads touch-only">
      <DirectionPad
        v-for="seat in seats"
        :key="seat"
        :class="`seat-${seat}`"
        @press="steering.press(seat, $event)"
      />
    </div>

    <template #side>
      <section v-if="result && timeline" class="card stack pop">
        <EndingWords :timeline :result :players="info.players" :me />
        <ProblemNote :problem />
        <button v-if="info.mine" class="btn btn-primary btn-lg" @click="game.askRematch">
          <RotateCcw :size="20" /> {{ $t("duel.rematch") }}
          <kbd class="keys-only" aria-hidden="true">↵</kbd>
        </button>
        <div class="button-row">
          <RouterLink class="btn" :to="`/record/${info.id}/`">
            <Clapperboard :size="18" /> {{ $t("duel.watchReplay") }}
          </RouterLink>
          <RouterLink class="btn" to="/pk/">{{ $t("duel.newGame") }}</RouterLink>
        </div>
      </section>

      <section v-else class="card stack">
        <div class="d-flex justify-content-between align-items-center">
          <h2 class="m-0">
            {{ $t("duel.turn", { turn: Math.floor(playhead.at) + 1 }) }}
          </h2>
          <span class="tag">{{ $t("duel.noClock") }}</span>
        </div>
        <p v-if="dropped" class="note" role="status">
          <WifiOff :size="18" /> {{ $t("duel.reconnecting") }}
        </p>
        <ProblemNote :problem />
        <KeyHints v-if="seats.length" class="keys-only" :seats />
        <div class="button-row">
          <ConfirmButton v-for="seat in seats" :key="seat" @confirm="game.resign(seat)">
            <Flag :size="18" :class="`seat-${seat}`" color="var(--seat)" />
            {{ $t(me === undefined ? `duel.resignAs.${seat}` : "duel.resign") }}
          </ConfirmButton>
          <button v-if="game.botsOnly" class="btn" @click="game.skipToEnd">
            <FastForward :size="18" /> {{ $t("duel.skip") }}
          </button>
        </div>
      </section>
    </template>
  </GameLayout>
</template>

<style scoped>
.pads {
  display: flex;
  justify-content: space-evenly;
  gap: 1rem;
  padding-bottom: 0.3rem;
}

.awaited {
  color: var(--bs-body-color);
  font-weight: 500;
}

.awaited::before {
  content: "";
  display: inline-block;
  width: 0.55em;
  height: 0.55em;
  margin-right: 0.35em;
  border-radius: 50%;
  background: var(--seat);
}
</style>
