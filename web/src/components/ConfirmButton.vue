<script setup lang="ts">
import { refAutoReset } from "@vueuse/core";

const emit = defineEmits<{ confirm: [] }>();
const asking = refAutoReset(false, 4000);

function press() {
  if (asking.value) emit("confirm");
  asking.value = !asking.value;
}
</script>

<template>
  <button class="btn" :class="{ 'btn-danger': asking }" type="button" @click="press">
    <template v-if="asking">{{ $t("sure") }}</template>
    <slot v-else />
  </button>
</template>
