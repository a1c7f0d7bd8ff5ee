<script setup lang="ts" generic="Row extends { id: number; name: string; rank: number }">
import PageLinks from "@/components/PageLinks.vue";
import PlayerName from "@/components/PlayerName.vue";
import { useQuery } from "@/composables/useQuery";

import RankBadge from "./RankBadge.vue";

defineProps<{
  /** Each row's `id` is its account's. */
  rows: readonly Row[];
  /** Of the columns that the slot fills, after the rank and the player. */
  headings: readonly string[];
  page: number;
  more: boolean;
  myId?: number;
}>();
defineSlots<{ default(props: { row: Row }): unknown }>();
const query = useQuery();
</script>

<template>
  <table v-if="rows.length" class="ranks">
    <thead>
      <tr>
        <th>{{ $t("ranklist.rank") }}</th>
        <th>{{ $t("ranklist.player") }}</th>
        <th v-for="heading in headings" :key="heading">{{ heading }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in rows" :key="row.id" :class="{ mine: row.id === myId }">
        <td><RankBadge :rank="row.rank" /></td>
        <td><PlayerName :player="{ kind: 'account', id: row.id, name: row.name }" :size="34" /></td>
        <slot :row />
      </tr>
    </tbody>
  </table>
  <p v-else class="nothing">{{ $t("ranklist.none") }}</p>
  <PageLinks
    :previous="page > 1 ? query.linkWith({ page: page - 1 }) : undefined"
    :next="more ? query.linkWith({ page: page + 1 }) : undefined"
  />
</template>
