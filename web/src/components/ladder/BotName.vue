<script setup lang="ts">
import type { Schemas } from "@/api/client";
import SnakeAvatar from "@/components/SnakeAvatar.vue";
import { useNames } from "@/duel/useNames";

defineProps<{ player: Schemas["PlayerView"]; botId: string | null }>();
const { nameOf } = useNames();
</script>

<template>
  <component
    :is="botId ? 'RouterLink' : 'span'"
    class="bot-name"
    :to="botId ? `/bot/${botId}/` : undefined"
  >
    <SnakeAvatar :name="player.name" robot :size="34" />
    <span class="words">
      <bdi class="text-truncate fw-medium">{{ nameOf(player) }}</bdi>
      <small v-if="player.kind !== 'gone'" class="text-truncate muted">
        <bdi>{{ player.owner ?? $t("ladder.landmark") }}</bdi>
      </small>
    </span>
  </component>
</template>

<style scoped>
.bot-name {
  display: flex;
  align-items: center;
  gap: 0.45rem;
  min-width: 0;
  color: inherit;
  text-decoration: none;
}

a:hover {
  color: var(--link);
}

.words {
  display: grid;
  line-height: 1.2;
}
</style>
