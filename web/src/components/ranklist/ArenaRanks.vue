<script setup lang="ts">
import { computed } from "vue";

import { answer, api } from "@/api/client";
import PageLinks from "@/components/PageLinks.vue";
import PlayerName from "@/components/PlayerName.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useLoaded } from "@/composables/useLoaded";
import { useQuery } from "@/composables/useQuery";

import RankBadge from "./RankBadge.vue";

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
  <template v-if="standings">
    <table v-if="rows.length" class="ranks">
      <thead>
        <tr>
          <th>{{ $t("ranklist.rank") }}</th>
          <th>{{ $t("ranklist.player") }}</th>
          <th>{{ $t("arena.bestScore") }}</th>
          <th>{{ $t("arena.when") }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in rows" :key="row.id" :class="{ mine: row.id === standings.mine?.id }">
          <td><RankBadge :rank="row.rank" /></td>
          <td><PlayerName :player="{ kind: 'account', ...row }" :size="34" /></td>
          <td>
            <strong>{{ $n(row.score) }}</strong>
          </td>
          <td class="muted">{{ $d(new Date(row.achieved_at)) }}</td>
        </tr>
      </tbody>
    </table>
    <p v-else class="nothing">{{ $t("ranklist.none") }}</p>
    <PageLinks
      :previous="standings.page > 1 ? query.linkWith({ page: standings.page - 1 }) : undefined"
      :next="standings.more ? query.linkWith({ page: standings.page + 1 }) : undefined"
    />
  </template>
  <p class="muted small m-0">{{ $t("arena.howRanked") }}</p>
</template>
