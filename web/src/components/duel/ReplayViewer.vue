<script setup lang="ts">
import { Download, TriangleAlert } from "@lucide/vue";
import { useObjectUrl, watchDebounced } from "@vueuse/core";
import { computed } from "vue";
import { useRoute, useRouter } from "vue-router";

import type { Schemas } from "@/api/client";
import CopyButton from "@/components/CopyButton.vue";
import GameLayout from "@/components/GameLayout.vue";
import { lastTurn, pictureAt } from "@/duel/timeline";
import { playerFromLabel, type Players, useNames } from "@/duel/useNames";
import { useReplayControls } from "@/duel/useReplayControls";

import DuelBoard from "./DuelBoard.vue";
import EndingWords from "./EndingWords.vue";
import ReplayBar from "./ReplayBar.vue";
import ScoreBoard from "./ScoreBoard.vue";

const { playback, knownPlayers, linkable } = defineProps<{
  playback: Schemas["Playback"];
  knownPlayers?: Players;
  fileName: string;
  /** Whether the address alone brings this game back. */
  linkable?: boolean;
}>();
const route = useRoute();
const router = useRouter();
const { nameAt } = useNames();

const { replay, positions, disputed } = playback;
const timeline = { board: replay, positions, result: replay };
const players: Players = knownPlayers ?? [
  playerFromLabel(replay.players[0]),
  playerFromLabel(replay.players[1]),
];

const linkedTurn = Number.parseInt(String(route.query.turn));
const controls = useReplayControls(
  lastTurn(timeline),
  linkable && !Number.isNaN(linkedTurn) ? linkedTurn : undefined,
);
const picture = computed(() => pictureAt(timeline, controls.playhead.at));
const here = computed(() => ({ query: { ...route.query, turn: controls.turn } }));
const link = computed(() => location.origin + router.resolve(here.value).href);
const download = useObjectUrl(new Blob([JSON.stringify(replay)], { type: "application/json" }));

const path = route.path;
watchDebounced(
  () => !controls.playing && controls.turn,
  (turn) => linkable && turn !== false && route.path === path && router.replace(here.value),
  { debounce: 200 },
);
</script>

<template>
  <GameLayout>
    <template #head>
      <ScoreBoard v-slot="{ seat }" :players>
        {{ $t("replay.length", { cells: picture?.to.snakes[seat].length }) }}
      </ScoreBoard>
    </template>

    <DuelBoard :picture @frame="controls.playhead.advance($event)" />
    <ReplayBar :controls />

    <template #side>
      <section class="card stack">
        <EndingWords :timeline :result="replay" :players />
        <p v-if="disputed" class="note">
          <TriangleAlert :size="18" />
          {{
            disputed.winner === null
              ? $t("replay.disputedDraw")
              : $t("replay.disputed", { name: nameAt(players, disputed.winner) })
          }}
        </p>
        <div class="button-row">
          <CopyButton v-if="linkable" :text="link">{{ $t("replay.link") }}</CopyButton>
          <a class="btn" :href="download" :download="fileName">
            <Download :size="18" /> {{ $t("replay.download") }}
          </a>
          <slot name="actions" />
        </div>
        <p class="keys-only muted small m-0">
          <kbd>{{ $t("replay.space") }}</kbd> {{ $t("replay.play") }} &nbsp; <kbd>←</kbd>
          <kbd>→</kbd> {{ $t("replay.step") }} &nbsp; <kbd>↑</kbd> <kbd>↓</kbd>
          {{ $t("replay.speed") }}
        </p>
      </section>
      <slot />
    </template>
  </GameLayout>
</template>
