<script setup lang="ts">
import { RotateCcw, Trophy } from "@lucide/vue";
import { computed } from "vue";

import type { Run } from "@/classic/run";
import type { Delivery } from "@/classic/useOutbox";
import ProblemNote from "@/components/ProblemNote.vue";

import ReplayButton from "./ReplayButton.vue";
import RunEnding from "./RunEnding.vue";

const { delivery } = defineProps<{ run: Run; isNewBest: boolean; delivery?: Delivery }>();
defineEmits<{ again: [] }>();
const keptId = computed(() => (delivery?.state === "counted" ? delivery.newBest?.id : undefined));
</script>

<template>
  <section class="card stack text-center pop">
    <RunEnding :run />
    <p v-if="isNewBest" class="note justify-content-center fw-semibold">
      <Trophy :size="18" /> {{ $t("classic.newBest") }}
    </p>
    <ProblemNote v-if="delivery?.state === 'refused'" :problem="delivery.problem" />
    <p v-else-if="delivery" class="small muted m-0" role="status">
      {{
        delivery.state === "counted" && delivery.newBest
          ? $t("classic.delivery.ranked", { rank: delivery.newBest.rank })
          : $t(`classic.delivery.${delivery.state}`)
      }}
    </p>
    <div class="button-row">
      <button class="btn btn-primary" @click="$emit('again')">
        <RotateCcw :size="18" /> {{ $t("classic.again") }}
        <kbd class="keys-only" aria-hidden="true">↵</kbd>
      </button>
      <ReplayButton :run :kept-id />
    </div>
  </section>
</template>

<style scoped>
.card {
  gap: 0.6rem;
  width: min(21rem, 88vw);
  background: color-mix(in srgb, var(--paper) 94%, transparent);
}
</style>
