<script setup lang="ts">
import { FolderOpen } from "@lucide/vue";
import { useFileDialog } from "@vueuse/core";
import { useRoute, useRouter } from "vue-router";

import { useOpenedFile } from "@/stores/openedFile";

const route = useRoute();
const router = useRouter();
const opened = useOpenedFile();
const dialog = useFileDialog({ accept: ".json,.jsonl", multiple: false, reset: true });

dialog.onChange(async (files) => {
  const file = files?.[0];
  if (!file) return;
  await router.push(route.meta.standalone ? route.path : "/replay/");
  opened.file = file;
});
</script>

<template>
  <button class="btn" type="button" @click="dialog.open()">
    <FolderOpen :size="18" /> {{ $t("replay.open") }}
  </button>
</template>
