<script setup lang="ts">
import { Clapperboard } from "@lucide/vue";

import type { Schemas } from "@/api/client";
import PlayerName from "@/components/PlayerName.vue";
import RankBadge from "@/components/ranklist/RankBadge.vue";
import { useMe } from "@/stores/me";

defineProps<{ scores: readonly Schemas["RankedScore"][]; brief?: boolean }>();
const me = useMe();
</script>

<template>
  <table v-if="scores.length" class="ranks">
    <thead :class="{ 'visually-hidden': brief }">
      <tr>
        <th>{{ $t("ranklist.rank") }}</th>
        <th>{{ $t("ranklist.player") }}</th>
        <th>{{ $t("classic.score") }}</th>
        <th v-if="!brief" class="d-none d-sm-table-cell">{{ $t("classic.steps") }}</th>
        <th>{{ $t("duel.watchReplay") }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in scores" :key="row.id" :class="{ mine: row.player_id === me.user?.id }">
        <td><RankBadge :rank="row.rank" /></td>
        <td>
          <PlayerName
            :player="{ kind: 'account', id: row.player_id, name: row.name }"
            :size="brief ? 26 : 34"
          />
        </td>
        <td>
          <strong>{{ row.score }}</strong>
        </td>
        <td v-if="!brief" class="muted d-none d-sm-table-cell">{{ row.steps }}</td>
        <td>
          <RouterLink
            class="d-inline-flex p-1 align-middle"
            :to="`/classic/run/${row.id}/`"
            :aria-label="$t('classic.replayOf', { name: row.name })"
          >
            <Clapperboard :size="20" />
          </RouterLink>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else class="nothing" :class="{ 'py-2': brief }">{{ $t("classic.noScores") }}</p>
</template>
