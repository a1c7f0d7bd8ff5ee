<script setup lang="ts">
import { defineAsyncComponent } from "vue";

import PlayerRanks from "@/components/ranklist/PlayerRanks.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import { useQuery } from "@/composables/useQuery";

const TABS = {
  players: PlayerRanks,
  bots: defineAsyncComponent(() => import("@/components/ranklist/BotRanks.vue")),
  arena: defineAsyncComponent(() => import("@/components/ranklist/ArenaRanks.vue")),
  classic: defineAsyncComponent(() => import("@/components/ranklist/ClassicRanks.vue")),
};
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

const tab = useQuery().tab(NAMES);
</script>

<template>
  <section class="card stack column">
    <header class="toolbar">
      <h1 class="m-0 me-auto">{{ $t("nav.ranklist") }}</h1>
      <SegmentedChoice
        v-slot="{ option }"
        v-model="tab"
        :label="$t('nav.ranklist')"
        :options="NAMES"
        hide-label
      >
        {{ $t(`ranklist.tab.${option}`) }}
      </SegmentedChoice>
    </header>
    <component :is="TABS[tab]" />
  </section>
</template>
