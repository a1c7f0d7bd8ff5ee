<script setup lang="ts">
import { computed } from "vue";

import CopyButton from "@/components/CopyButton.vue";

const { path } = defineProps<{ path: string }>();
const link = computed(() => location.origin + path);
</script>

<template>
  <div class="note flex-column w-100" role="status">
    <span><slot /></span>
    <div class="d-flex gap-2">
      <input
        class="form-control"
        :value="link"
        :aria-label="$t('admin.link')"
        readonly
        @focus="($event.target as HTMLInputElement).select()"
      />
      <CopyButton :text="link">{{ $t("copy") }}</CopyButton>
    </div>
  </div>
</template>
