<script setup lang="ts">
import { useAsyncState } from "@vueuse/core";

import { answer, api } from "@/api/client";
import { useNames } from "@/duel/useNames";

const { nameAt } = useNames();
const { state: games } = useAsyncState(answer(api.GET("/api/me/duels")), []);
</script>

<template>
  <section v-if="games.length" class="card">
    <h2>{{ $t("setup.unfinished") }}</h2>
    <ul class="rows">
      <li v-for="{ id, players } in games" :key="id">
        <span class="flex-fill text-truncate">
          <bdi>{{ nameAt(players, 0) }}</bdi> <span class="muted">{{ $t("duel.versus") }}</span>
          {{ " " }}<bdi>{{ nameAt(players, 1) }}</bdi>
        </span>
        <RouterLink class="btn btn-sm" :to="`/pk/${id}/`">{{ $t("setup.resume") }}</RouterLink>
      </li>
    </ul>
  </section>
</template>
