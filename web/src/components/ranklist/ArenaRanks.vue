<script setup lang="ts">
import { computed } from "vue";

import { answer, api } from "@/api/client";
import ProblemNote from "@/components/ProblemNote.vue";
import { useLoaded } from "@/composables/useLoaded";
import { useQuery } from "@/composables/useQuery";

import PagedRanks from "./PagedRanks.vue";

const query = useQuery();
const { value: standings, problem } = useLoaded(() =>
  answer(api.GET("/api/ranklist/arena", { params: { query: { page: query.number("page") } } })),
);

/** The visitor's own row is on every page. */
const rows = computed(() => {
  const { items = [], mine } = standings.value ?? {};
  if (!mine || items.some(({ id }) => id === mine.id)) return items;
  return [...items, mine].sort((a, b) => a.rank - b.rank);
});
</script>

<template>
  <ProblemNote :problem />
  <PagedRanks
    v-if="standings"
    v-slot="{ row }"
    :rows
    :headings="[$t('arena.bestScore'), $t('arena.when')]"
    :is-mine="({ id }) => id === standings?.mine?.id"
    :page="standings.page"
    :more="standings.more"
  >
    <td>
      <strong>{{ $n(row.score) }}</strong>
    </td>
    <td class="muted">{{ $d(new Date(row.achieved_at)) }}</td>
  </PagedRanks>
  <p class="muted small m-0">{{ $t("arena.howRanked") }}</p>
</template>
