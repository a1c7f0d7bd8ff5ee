<script setup lang="ts">
import { computedAsync } from "@vueuse/core";

import { answer, api } from "@/api/client";
import LiveDuel from "@/components/duel/LiveDuel.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useAttempt } from "@/composables/useAttempt";

const { id } = defineProps<{ id: string }>();
const { attempt, problem } = useAttempt();
const params = { path: { game_id: id } };
const info = computedAsync(() =>
  attempt(() => answer(api.GET("/api/duels/{game_id}", { params }))),
);
</script>

<template>
  <LiveDuel v-if="info" :initial="info" />
  <ProblemNote :problem />
</template>
