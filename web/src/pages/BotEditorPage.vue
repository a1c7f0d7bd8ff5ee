<script setup lang="ts">
import { useIntervalFn } from "@vueuse/core";
import { computed } from "vue";

import { answer, api, refusal } from "@/api/client";
import ProblemNote from "@/components/ProblemNote.vue";
import BotWorkbench from "@/components/workshop/BotWorkbench.vue";
import { useLoaded } from "@/composables/useLoaded";

const { id } = defineProps<{ id: string }>();

const { value: opened, problem } = useLoaded(async () => {
  if (id === "new") return {};
  const bot = await answer(api.GET("/api/bots/{bot_id}", { params: { path: { bot_id: id } } }));
  if (!("source" in bot)) throw refusal("not_your_bot");
  return { bot };
});

const { value: languages, reload } = useLoaded(() => answer(api.GET("/api/languages")));
const starting = computed(() => languages.value?.some(({ state }) => state === "starting"));
useIntervalFn(() => starting.value && reload(), 2000);
</script>

<template>
  <BotWorkbench v-if="opened && languages" :initial="opened.bot" :languages />
  <ProblemNote :problem />
</template>
