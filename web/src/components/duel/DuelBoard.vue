<script setup lang="ts">
import { useTemplateRef } from "vue";

import { drawDuel, type Picture } from "@/canvas/duel/picture";
import { mountStage } from "@/canvas/stage";
import { useWhileMounted } from "@/composables/useWhileMounted";

const props = defineProps<{ picture?: Picture }>();
const emit = defineEmits<{ frame: [elapsedMs: number] }>();
const canvas = useTemplateRef("canvas");

let drawn: Picture | undefined;
useWhileMounted(() =>
  canvas.value
    ? mountStage(canvas.value, {
        advance(elapsedMs) {
          emit("frame", elapsedMs);
          return props.picture !== drawn;
        },
        draw(context, width, height) {
          drawn = props.picture;
          if (drawn) drawDuel(context, drawn, width, height);
        },
      })
    : undefined,
);
</script>

<template>
  <div
    class="board"
    :style="{ '--aspect': picture ? picture.board.cols / picture.board.rows : 14 / 13 }"
  >
    <canvas ref="canvas" role="img" :aria-label="$t('duel.board')" />
    <slot />
  </div>
</template>

<style scoped>
.board {
  position: relative;
}

canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
