<script setup lang="ts">
import { Play } from "@lucide/vue";
import { computed } from "vue";

import { answer, api } from "@/api/client";
import { PRESET_NAMES } from "@/classic/settings";
import HighScoreTable from "@/components/classic/HighScoreTable.vue";
import NumberedPages from "@/components/NumberedPages.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import { useLoaded } from "@/composables/useLoaded";
import { useQuery } from "@/composables/useQuery";
import { useMe } from "@/stores/me";

const me = useMe();
const query = useQuery();
const preset = query.choice("preset", PRESET_NAMES);
const { value: scores, problem } = useLoaded(() => {
  const wanted = { preset: preset.value, page: query.number("page") };
  return answer(api.GET("/api/ranklist/classic", { params: { query: wanted } }));
});
const { value: bests } = useLoaded(async () =>
  me.account ? answer(api.GET("/api/ranklist/classic/me")) : [],
);
const mine = computed(() => bests.value?.find((best) => best.preset === preset.value));
</script>

<template>
  <div class="toolbar">
    <SegmentedChoice
      v-slot="{ option }"
      v-model="preset"
      :label="$t('setup.board')"
      :options="PRESET_NAMES"
      hide-label
    >
      {{ $t(`classic.preset.${option}`) }}
    </SegmentedChoice>
    <RouterLink v-if="mine" :to="`/classic/run/${mine.id}/`">
      {{ $t("classic.yourBest", { score: mine.score, rank: mine.rank }) }}
    </RouterLink>
    <RouterLink class="btn ms-auto" :to="{ path: '/classic/', query: { preset } }">
      <Play :size="18" /> {{ $t("classic.play") }}
    </RouterLink>
  </div>
  <ProblemNote :problem />
  <template v-if="scores">
    <HighScoreTable :scores="scores.items" />
    <NumberedPages :listing="scores" />
  </template>
  <p class="muted small m-0">{{ $t("classic.howChecked") }}</p>
</template>
