<script setup lang="ts">
import { Eye, Play } from "@lucide/vue";
import { useLocalStorage } from "@vueuse/core";
import { computed, ref, watch } from "vue";

import { useArena } from "@/arena/useArena";
import { useSnakeNames } from "@/arena/useSnakeNames";
import { COLOURS } from "@/canvas/arena/palette";
import { listenToKeys } from "@/canvas/keys";
import ArenaCanvas from "@/components/arena/ArenaCanvas.vue";
import ColourChoice from "@/components/arena/ColourChoice.vue";
import DeathNotice from "@/components/arena/DeathNotice.vue";
import TopTen from "@/components/arena/TopTen.vue";
import CopyButton from "@/components/CopyButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useQuery } from "@/composables/useQuery";
import { useWhileMounted } from "@/composables/useWhileMounted";
import { useMe } from "@/stores/me";

const me = useMe();
const nameOf = useSnakeNames();
const arena = useArena(/^[0-9a-f-]{1,32}/.exec(useQuery().text("room"))?.[0] ?? "");
const { link, game, welcome, death, board, status, entering, problem } = arena;

const anyColour = 1 + Math.floor(Math.random() * Object.keys(COLOURS).length);
const colour = useLocalStorage("arena-colour", anyColour);
const spectating = ref(false);
const followed = computed(() => board.value?.leaders.find(({ id }) => id === status.focus));
const invitation = computed(() => `${location.origin}/arena/?room=${welcome.value?.room}`);

function play() {
  spectating.value = false;
  arena.play(colour.value);
}

function spectate() {
  spectating.value = true;
  arena.watch();
}

watch(problem, () => (spectating.value = false));
useWhileMounted(() =>
  listenToKeys((code) => {
    const starts = code === "Enter" && !status.playing;
    if (starts) play();
    return starts;
  }),
);
</script>

<template>
  <section class="arena">
    <h1 v-if="status.playing || spectating" class="visually-hidden">
      {{ $t("nav.arena") }}
    </h1>
    <ArenaCanvas :game :playing="status.playing" />
    <TopTen
      v-if="board?.leaders.length"
      class="glass top-ten"
      :leaders="board.leaders"
      :own-id="welcome?.snake"
    />

    <p v-if="status.playing" class="glass standing">
      <strong class="score">{{ $n(status.score) }}</strong>
      {{ $t("arena.rank") }}
      {{
        $t("arena.rankOf", { rank: status.rank, snakes: Math.max(status.rank, board?.snakes ?? 0) })
      }}
    </p>
    <div v-else-if="spectating" class="glass standing watching">
      <bdi v-if="followed">{{ $t("arena.watching", { name: nameOf(followed) }) }}</bdi>
      <button class="btn btn-primary" @click="play">
        <Play :size="18" /> {{ $t("arena.play") }}
      </button>
    </div>
    <div v-else class="card stack menu" :class="{ late: death }">
      <DeathNotice v-if="death" :death />
      <header v-else>
        <h1>{{ $t("nav.arena") }}</h1>
        <p class="muted m-0">{{ $t("arena.pitch") }}</p>
      </header>
      <ColourChoice v-model="colour" />
      <ProblemNote :problem />
      <p v-if="link === 'preparing'" class="note" role="status">{{ $t("arena.preparing") }}</p>
      <button class="btn btn-primary btn-lg" :disabled="!!entering" @click="play">
        <Play :size="20" /> {{ $t(death ? "arena.playAgain" : "arena.play") }}
      </button>
      <div class="button-row">
        <button class="btn" :disabled="link !== 'open'" @click="spectate">
          <Eye :size="18" /> {{ $t("arena.spectate") }}
        </button>
        <CopyButton :disabled="link !== 'open'" :text="invitation">{{
          $t("arena.invite")
        }}</CopyButton>
      </div>
      <p class="muted small m-0">
        <span class="keys-only">{{ $t("arena.keys") }}</span>
        <span class="touch-only">{{ $t("arena.fingers") }}</span>
        <span v-if="death && !me.account" class="d-block">{{ $t("arena.logIn") }}</span>
      </p>
    </div>
  </section>
</template>

<style scoped>
/* The world takes all the window that the navigation leaves. */
:global(#app:has(.arena)) {
  display: flex;
  flex-direction: column;
  height: 100dvh;
}

:global(.page:has(.arena)) {
  flex: 1;
  width: 100%;
  max-width: none;
  min-height: 0;
  padding: 0;
}

.arena {
  position: relative;
  display: flex;
  height: 100%;
  overflow: hidden;
  background: #999;
  user-select: none;
}

.glass {
  position: absolute;
  margin: 0;
  padding: 0.6em 0.9em;
  border-radius: 1em;
  background: rgb(20 22 28 / 0.62);
  color: #fff;
  pointer-events: none;
}

.top-ten {
  top: var(--gutter);
  right: var(--gutter);
}

.standing {
  bottom: 30px;
  left: var(--gutter);
}

.score {
  display: block;
  font-size: 1.9rem;
  font-variant-numeric: tabular-nums;
  line-height: 1.1;
}

.watching {
  display: grid;
  gap: 0.5rem;
  max-width: calc(100% - 160px);
  padding-bottom: 0.9em;
  pointer-events: auto;
}

.menu {
  width: min(23rem, 100% - 2 * var(--gutter));
  max-height: calc(100% - 2 * var(--gutter));
  margin: auto;
  overflow-y: auto;
  text-align: center;
}

@media (width < 600px) {
  .menu {
    margin-bottom: var(--gutter);
  }
}

/* Leaves a moment in which to see what happened. */
.late {
  animation: pop 0.25s 0.5s backwards;
}
</style>
