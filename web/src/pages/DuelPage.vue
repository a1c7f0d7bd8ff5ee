<script setup lang="ts">
import { answer, api } from "@/api/client";
import LiveDuel from "@/components/duel/LiveDuel.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useLoaded } from "@/composables/useLoaded";

const { id } = defineProps<{ id: string }>();
const params = { path: { game_id: id } };
const { value: info, problem } = useLoaded(() =>
  answer(api.GET("/api/duels/{game_id}", { params })),
);
</script>

<template>
  <LiveDuel v-if="info" :initial="info" />
  <ProblemNote :problem />
</template>
