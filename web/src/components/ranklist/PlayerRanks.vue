<script setup lang="ts">
import { LocateFixed } from "@lucide/vue";
import { nextTick } from "vue";

import { answer, api } from "@/api/client";
import PageLinks from "@/components/PageLinks.vue";
import PlayerName from "@/components/PlayerName.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import SearchField from "@/components/SearchField.vue";
import { useAttempt } from "@/composables/useAttempt";
import { useLoaded } from "@/composables/useLoaded";
import { useQuery } from "@/composables/useQuery";
import { useMe } from "@/stores/me";

import RankBadge from "./RankBadge.vue";

const me = useMe();
const query = useQuery();
const finding = useAttempt();
const { value: standings, problem } = useLoaded(() => {
  const wanted = { page: query.number("page"), search: query.text("search") };
  return answer(api.GET("/api/ranklist/players", { params: { query: wanted } }));
});

async function findMe() {
  standings.value = await answer(api.GET("/api/ranklist/players/me"));
  await query.set({ page: standings.value.page, search: null });
  await nextTick();
  document.querySelector("tr.mine")?.scrollIntoView({ block: "center" });
}
</script>

<template>
  <div class="toolbar">
    <SearchField
      :value="query.text('search')"
      :label="$t('ranklist.search')"
      @search="query.set({ search: $event, page: null })"
    />
    <button v-if="me.account" class="btn" @click="finding.attempt(findMe)">
      <LocateFixed :size="18" /> {{ $t("ranklist.findMe") }}
    </button>
  </div>
  <ProblemNote :problem="problem ?? finding.problem.value" />
  <template v-if="standings">
    <table v-if="standings.items.length" class="ranks">
      <thead>
        <tr>
          <th>{{ $t("ranklist.rank") }}</th>
          <th>{{ $t("ranklist.player") }}</th>
          <th>{{ $t("ranklist.rating") }}</th>
          <th>{{ $t("ranklist.games") }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in standings.items" :key="row.id" :class="{ mine: row.id === me.user?.id }">
          <td><RankBadge :rank="row.rank" /></td>
          <td><PlayerName :player="{ kind: 'account', ...row }" :size="34" /></td>
          <td>
            <strong>{{ row.rating }}</strong>
            <span v-if="row.provisional" class="muted">?</span>
          </td>
          <td class="muted">{{ row.games }}</td>
        </tr>
      </tbody>
    </table>
    <p v-else class="nothing">{{ $t("ranklist.none") }}</p>
    <PageLinks
      :previous="standings.page > 1 ? query.linkWith({ page: standings.page - 1 }) : undefined"
      :next="standings.more ? query.linkWith({ page: standings.page + 1 }) : undefined"
    />
  </template>
  <p class="muted small m-0">{{ $t("ranklist.how") }}</p>
</template>
