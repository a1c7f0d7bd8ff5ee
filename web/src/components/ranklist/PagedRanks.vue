<script
  setup
  lang="ts"
  generic="Row extends { id: number | string | null; name: string; rank: number }"
>
import PageLinks from "@/components/PageLinks.vue";
import PlayerName from "@/components/PlayerName.vue";
import { useQuery } from "@/composables/useQuery";

import RankBadge from "./RankBadge.vue";

defineProps<{
  /** Each row's `id` is its account's, unless the `name` slot and `isMine` say otherwise. */
  rows: readonly Row[];
  /** Of the columns that the slot fills, after the rank and the player. */
  headings: readonly string[];
  page: number;
  more: boolean;
  isMine: (row: Row) => boolean;
  nameHeading?: string;
}>();
defineSlots<{ default(props: { row: Row }): unknown; name?(props: { row: Row }): unknown }>();
const query = useQuery();
</script>

<template>
  <table v-if="rows.length" class="ranks">
    <thead>
      <tr>
        <th>{{ $t("ranklist.rank") }}</th>
        <th>{{ nameHeading ?? $t("ranklist.player") }}</th>
        <th v-for="heading in headings" :key="heading">{{ heading }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in rows" :key="row.id ?? row.name" :class="{ mine: isMine(row) }">
        <td><RankBadge :rank="row.rank" /></td>
        <td>
          <slot name="name" :row
            ><PlayerName
              :player="{ kind: 'account', id: Number(row.id), name: row.name }"
              :size="34"
          /></slot>
        </td>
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
