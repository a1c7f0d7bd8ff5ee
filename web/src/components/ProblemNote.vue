<script setup lang="ts">
import { CircleAlert } from "@lucide/vue";
import { computed } from "vue";
import { useI18n } from "vue-i18n";

import type { Problem } from "@/api/client";

const { problem, where } = defineProps<{ problem?: Problem; where?: string }>();
const { t, te } = useI18n();

const words = computed(() => {
  const key = `problem.${problem?.code}`;
  return te(key) ? t(key, problem?.facts ?? {}) : problem?.detail;
});
</script>

<template>
  <p v-if="problem" class="note note-bad" role="alert">
    <CircleAlert :size="18" />
    <span>{{ where ? `${where}: ${words}` : words }}</span>
  </p>
</template>
