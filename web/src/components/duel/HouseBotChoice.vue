<script setup lang="ts">
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import SnakeAvatar from "@/components/SnakeAvatar.vue";

defineProps<{ label: string; names: readonly string[] }>();
const chosen = defineModel<string>({ required: true });
</script>

<template>
  <SegmentedChoice v-slot="{ option }" v-model="chosen" :label :options="names">
    <SnakeAvatar :name="option" robot :size="34" />
    <span class="text-start lh-sm">
      {{ $t(`house.${option}.name`) }}
      <small class="d-block fw-normal">{{ $t(`house.${option}.level`) }}</small>
    </span>
  </SegmentedChoice>
</template>
