<script setup lang="ts">
import { Clapperboard } from "@lucide/vue";
import { useRouter } from "vue-router";

import { asFile } from "@/classic/replay";
import type { Run } from "@/classic/run";
import { useOpenedFile } from "@/stores/openedFile";

const { run, keptId } = defineProps<{ run: Run; keptId?: string }>();
const router = useRouter();
const opened = useOpenedFile();

/** The server keeps only personal bests. Any other run is shown as a file. */
async function watchReplay() {
  if (keptId) return void (await router.push(`/classic/run/${keptId}/`));
  const file = new File([asFile(run)], "classic.json");
  await router.push("/replay/");
  opened.file = file;
}
</script>

<template>
  <button class="btn" @click="watchReplay">
    <Clapperboard :size="18" /> {{ $t("duel.watchReplay") }}
  </button>
</template>
