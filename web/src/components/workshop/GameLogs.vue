<script setup lang="ts">
import { answer, api } from "@/api/client";
import { useLoaded } from "@/composables/useLoaded";

import FaultNote from "./FaultNote.vue";
import TurnInspector from "./TurnInspector.vue";

const { gameId } = defineProps<{ gameId: string; turn: number }>();
const params = { path: { game_id: gameId } };
const { value: logs } = useLoaded(() => answer(api.GET("/api/duels/{game_id}/logs", { params })));
</script>

<template>
  <section v-for="{ seat, turns, fault } in logs" :key="seat" class="card stack gap-2">
    <h2 class="h6 m-0 muted">
      {{ $t("workshop.yourBot", { colour: $t(`duel.colour.${seat}`) }) }}
    </h2>
    <FaultNote v-if="fault" :fault />
    <TurnInspector :turns :played="turn" />
  </section>
</template>
