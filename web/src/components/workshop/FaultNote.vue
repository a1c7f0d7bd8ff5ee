<script setup lang="ts">
import type { Schemas } from "@/api/client";

defineProps<{ fault: Schemas["Fault"] }>();
</script>

<template>
  <div class="note note-bad flex-column" role="alert">
    <strong>
      {{ fault.reason ? $t(`records.reason.${fault.reason}`) : $t("workshop.notCompiled") }}
      <template v-if="fault.line">· {{ $t("workshop.line", { line: fault.line }) }}</template>
    </strong>
    <pre class="output bg-transparent p-0" tabindex="0">{{ fault.detail }}</pre>
  </div>
</template>
