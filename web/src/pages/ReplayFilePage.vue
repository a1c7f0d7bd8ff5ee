<script setup lang="ts">
import { useDropZone } from "@vueuse/core";
import { type Component, computed, onUnmounted, shallowRef, watch } from "vue";
import { useI18n } from "vue-i18n";
import { useRoute, useRouter } from "vue-router";

import { answer, api, refusal } from "@/api/client";
import RunViewer from "@/components/classic/RunViewer.vue";
import ReplayViewer from "@/components/duel/ReplayViewer.vue";
import OpenFileButton from "@/components/OpenFileButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import GamePicker from "@/components/records/GamePicker.vue";
import SnakeAvatar from "@/components/SnakeAvatar.vue";
import { useAttempt } from "@/composables/useAttempt";
import { type Entry, splitReplayFile } from "@/duel/replayFile";
import { useOpenedFile } from "@/stores/openedFile";

/** `source` is the address of a file to start with. */
const { source } = defineProps<{ source?: string }>();
const { t } = useI18n();
const route = useRoute();
const router = useRouter();
const opened = useOpenedFile();
const { attempt, problem } = useAttempt();

const served = shallowRef<File>();
const file = computed(() => opened.file ?? served.value);
const entries = shallowRef<Entry[]>([]);
const number = computed(() =>
  Math.min(Math.max(Math.trunc(Number(route.query.game)) || 1, 1), entries.value.length),
);
const entry = computed(() => entries.value[number.value - 1]);
const shown = shallowRef<{ viewer: Component; props: object; key: symbol }>();
const where = computed(() => {
  const name = file.value?.name;
  return entry.value?.line ? t("replay.where", { name, line: entry.value.line }) : name;
});

async function fetchSource(address: string) {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw refusal("offline");
  const name = response.headers.get("content-disposition")?.match(/(?:"|'')([^"]+)/)?.[1];
  served.value = new File([await response.blob()], decodeURIComponent(name ?? "replay"));
}

/** Has the server check a game, and picks the viewer for its kind. */
async function read(chosen: Entry) {
  const body = chosen.decode() as Record<string, unknown>;
  if (body?.game === "classic") {
    const replay = await answer(api.POST("/api/playback/classic", { body }));
    return { viewer: RunViewer, props: { replay, fileName: `classic-${number.value}.json` } };
  }
  const playback = await answer(api.POST("/api/playback", { body }));
  return { viewer: ReplayViewer, props: { playback, fileName: `duel-${number.value}.json` } };
}

watch(file, async (chosen) => {
  entries.value = [];
  if (chosen) entries.value = (await attempt(() => splitReplayFile(chosen))) ?? [];
});
watch(entry, async (chosen) => {
  const game = chosen && (await attempt(() => read(chosen)));
  if (chosen === entry.value) shown.value = game && { ...game, key: Symbol() };
});

const show = (game: number) => router.replace({ query: { game } });
useDropZone(document, (files) => (opened.file = files?.[0] ?? opened.file));
onUnmounted(() => (opened.file = undefined));
if (source) void attempt(() => fetchSource(source));
</script>

<template>
  <component
    :is="shown?.viewer ?? 'div'"
    :key="shown?.key"
    v-bind="shown?.props"
    :linkable="shown && !opened.file"
    :class="{ 'narrow stack gap-page': !shown }"
  >
    <section v-if="!shown" class="card stack empty">
      <SnakeAvatar name="replay" :size="88" />
      <h1>{{ $t("replay.title") }}</h1>
      <p class="muted m-0">{{ $t("replay.invitation") }}</p>
      <ProblemNote :problem :where />
      <OpenFileButton class="btn-primary btn-lg" />
    </section>
    <section v-if="entries.length && (shown || entries.length > 1)" class="card stack">
      <h2 class="h6 m-0 text-truncate">{{ where }}</h2>
      <GamePicker v-if="entries.length > 1" :number :count="entries.length" @pick="show" />
      <OpenFileButton v-if="shown" />
    </section>
  </component>
</template>
