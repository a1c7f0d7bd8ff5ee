<script setup lang="ts">
/** `heading` names the page for a screen reader. Other people have the board. */
defineProps<{ heading: string }>();
</script>

<template>
  <div class="game">
    <h1 class="visually-hidden">{{ heading }}</h1>
    <section class="card head"><slot name="head" /></section>
    <section class="card stage"><slot /></section>
    <aside class="side"><slot name="side" /></aside>
  </div>
</template>

<style scoped>
.game {
  display: grid;
  grid-template: "stage head" auto "stage side" 1fr / minmax(0, 1fr) 21rem;
  gap: var(--gutter);
  --fill: max(28rem, 100dvh - var(--bar-height) - 2 * var(--gutter));
  min-height: var(--fill);
}

.head {
  grid-area: head;
}

.stage {
  grid-area: stage;
  height: var(--fill);
  gap: 0.75rem;
}

.stage > :deep(.board) {
  flex: 1;
  min-height: 0;
}

.side {
  display: flex;
  flex-direction: column;
  grid-area: side;
  gap: var(--gutter);
}

@media (width < 900px) {
  .game {
    grid-template: "head" "stage" "side" / minmax(0, 1fr);
    --fill: auto;
  }

  .stage,
  .head {
    padding: 0.6rem;
  }

  .stage > :deep(.board) {
    flex: none;
    aspect-ratio: var(--aspect);
    max-height: 70dvh;
    width: 100%;
  }
}
</style>
