<script setup lang="ts">
import { Crown, Play } from "@lucide/vue";

import type { Schemas } from "@/api/client";
import { SEATS } from "@/canvas/duel/picture";
import PlayerName from "@/components/PlayerName.vue";
import RatingChange from "@/components/RatingChange.vue";
import { useMoment } from "@/composables/useMoment";

defineProps<{ records: Schemas["Record"][] }>();
const { minute } = useMoment();
</script>

<template>
  <ul v-if="records.length" class="rows">
    <li v-for="{ id, players, result, turns, rated, started_at } in records" :key="id">
      <div class="sides">
        <div v-for="seat in SEATS" :key="seat" class="side" :class="`seat-${seat}`">
          <PlayerName :player="players[seat]" />
          <Crown v-if="result.winner === seat" :size="18" :aria-label="$t('records.winner')" />
          <RatingChange :points="players[seat].rating_change" />
        </div>
      </div>
      <div class="facts">
        <span>
          <strong v-if="result.winner === null">{{ $t("records.draw") }} · </strong>
          {{ $t(`records.reason.${result.reason}`) }} · {{ $t("records.turns", { turns }, turns) }}
        </span>
        <span>
          <template v-if="rated">{{ $t("duel.rated") }} · </template>
          <time :datetime="started_at">{{ minute(started_at) }}</time>
        </span>
      </div>
      <RouterLink class="btn btn-icon" :to="`/record/${id}/`" :aria-label="$t('duel.watchReplay')">
        <Play :size="16" fill="currentColor" />
      </RouterLink>
    </li>
  </ul>
  <p v-else class="nothing">{{ $t("records.none") }}</p>
</template>

<style scoped>
.sides {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 0.25rem 0.75rem;
  min-width: 0;
}

.side {
  display: flex;
  align-items: center;
  gap: 0.4rem;
  padding-left: 0.45rem;
  border-left: 4px solid var(--seat);
}

.side > svg {
  flex: none;
  color: #c98f0a;
  fill: var(--sun);
}

.facts {
  display: grid;
  width: 13.5rem;
  color: var(--bs-secondary-color);
  font-size: 0.85rem;
  line-height: 1.3;
  text-align: right;
}

/* The names get the row's width, and the facts a line under them. */
@media (width < 700px) {
  .rows > li {
    flex-wrap: wrap;
    row-gap: 0.3rem;
  }

  .sides {
    grid-template-columns: minmax(0, 1fr);
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    order: 1;
    column-gap: 0.6rem;
    width: 100%;
    font-size: 0.78rem;
  }
}
</style>
