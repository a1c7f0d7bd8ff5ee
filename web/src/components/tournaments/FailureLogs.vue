<script setup lang="ts">
import { answer, api, type Schemas } from "@/api/client";
import ProblemNote from "@/components/ProblemNote.vue";
import FaultNote from "@/components/workshop/FaultNote.vue";
import { useLoaded } from "@/composables/useLoaded";

const { id, entryId } = defineProps<{ id: string; entryId: Schemas["TournamentEntry"]["id"] }>();
const { value: failures, problem } = useLoaded(() =>
  answer(
    api.GET("/api/tournaments/{key}/entries/{entry_id}/failures", {
      params: { path: { key: id, entry_id: entryId } },
    }),
  ),
);
</script>

<template>
  <ProblemNote :problem />
  <div v-for="{ replay_id, turn, fault } in failures" :key="replay_id">
    <RouterLink :to="`/record/${replay_id}/?turn=${turn - 1}`">
      {{ $t("duel.turn", { turn }) }}
    </RouterLink>
    <FaultNote :fault role="note" />
  </div>
</template>
