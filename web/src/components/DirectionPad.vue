<script setup lang="ts">
import { ChevronUp } from "@lucide/vue";

import { type Direction, DIRECTION_WORDS } from "@/canvas/grid";

defineEmits<{ press: [direction: Direction] }>();
</script>

<template>
  <div class="pad">
    <button
      v-for="(word, direction) in DIRECTION_WORDS"
      :key="word"
      :style="{ gridArea: word }"
      :aria-label="$t(`direction.${word}`)"
      @pointerdown.prevent="$emit('press', direction as Direction)"
      @keydown.enter.space.prevent="$emit('press', direction as Direction)"
    >
      <ChevronUp :size="30" :stroke-width="3" :style="{ rotate: `${direction * 90}deg` }" />
    </button>
  </div>
</template>

<style scoped>
.pad {
  display: grid;
  flex: 0 1 14rem;
  grid-template: ". up ." 3.4rem "left down right" 3.4rem / 1fr 1fr 1fr;
  gap: 0.45rem 0.3rem;
  touch-action: none;
}

button {
  padding: 0;
  border: 0;
  border-radius: 0.9rem;
  background: var(--seat, var(--leaf));
  box-shadow: 0 4px 0 color-mix(in srgb, var(--seat, var(--leaf)), #000 30%);
  color: #fff;
}

button:active {
  translate: 0 3px;
  box-shadow: none;
}
</style>
