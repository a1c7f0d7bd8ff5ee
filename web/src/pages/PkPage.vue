<script setup lang="ts">
import { Bot, Eye, Keyboard, Play } from "@lucide/vue";
import { useAsyncState } from "@vueuse/core";
import { useRouter } from "vue-router";

import { answer, api } from "@/api/client";
import BoardChoice from "@/components/duel/BoardChoice.vue";
import BoardPreview from "@/components/duel/BoardPreview.vue";
import HouseBotChoice from "@/components/duel/HouseBotChoice.vue";
import MyLiveGames from "@/components/duel/MyLiveGames.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import { useAttempt } from "@/composables/useAttempt";
import { MODES, useSetup } from "@/stores/setup";

const ICONS = { bot: Bot, keyboard: Keyboard, watch: Eye };

const router = useRouter();
const setup = useSetup();
const { attempt, problem, busy } = useAttempt();
const { state: houseBots } = useAsyncState(answer(api.GET("/api/house-bots")), []);

async function start() {
  const { mode, opponent, watched } = setup.chosen;
  const players: [string, string] = [
    mode === "watch" ? `house:${watched}` : "me",
    mode === "keyboard" ? "me" : `house:${opponent}`,
  ];
  const { id } = await answer(api.POST("/api/duels", { body: { players, board: setup.board } }));
  await router.push(`/pk/${id}/`);
}
</script>

<template>
  <div class="lobby">
    <div class="stack gap-page">
      <form class="card stack" @submit.prevent="attempt(start)">
        <header>
          <h1>{{ $t("setup.title") }}</h1>
          <p class="muted m-0">{{ $t("setup.pitch") }}</p>
        </header>
        <SegmentedChoice
          v-slot="{ option }"
          v-model="setup.chosen.mode"
          :label="$t('setup.how')"
          :options="MODES"
          hide-label
        >
          <span class="mode">
            <component :is="ICONS[option]" :size="26" />
            {{ $t(`setup.mode.${option}`) }}
          </span>
        </SegmentedChoice>
        <HouseBotChoice
          v-if="setup.chosen.mode === 'watch'"
          v-model="setup.chosen.watched"
          :label="$t('duel.colour.0')"
          :names="houseBots"
        />
        <p v-if="setup.chosen.mode === 'keyboard'" class="muted m-0">{{ $t("duel.keysTwo") }}</p>
        <HouseBotChoice
          v-else
          v-model="setup.chosen.opponent"
          :label="$t(setup.chosen.mode === 'watch' ? 'duel.colour.1' : 'setup.opponent')"
          :names="houseBots"
        />
        <BoardChoice />
        <ProblemNote :problem />
        <button class="btn btn-primary btn-lg" :disabled="busy">
          <Play :size="20" fill="currentColor" />
          {{ $t(setup.chosen.mode === "watch" ? "setup.watch" : "setup.play") }}
        </button>
      </form>
      <MyLiveGames />
    </div>

    <section class="card stack">
      <BoardPreview />
      <ul class="rules">
        <li v-for="rule in ['together', 'grow', 'crash']" :key="rule">
          <strong>{{ $t(`rules.${rule}.title`) }}</strong>
          {{ $t(`rules.${rule}.text`) }}
        </li>
      </ul>
    </section>
  </div>
</template>

<style scoped>
.lobby {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: start;
  gap: var(--gutter);
}

.mode {
  display: grid;
  justify-items: center;
  gap: 0.2rem;
  padding: 0.3rem 0;
  line-height: 1.15;
}

:checked + .mode svg {
  color: var(--link);
}

.rules {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr));
  gap: 0.75rem;
  margin: 0;
  padding: 0;
  color: var(--bs-secondary-color);
  font-size: 0.9rem;
  line-height: 1.3;
  list-style: none;
}

.rules strong {
  display: block;
  color: var(--bs-body-color);
  font-size: 1rem;
}

@media (width < 900px) {
  .lobby {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
