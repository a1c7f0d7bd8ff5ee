<script setup lang="ts">
import { useTitle } from "@vueuse/core";
import { useI18n } from "vue-i18n";
import { useRoute } from "vue-router";

import NavBar from "@/components/NavBar.vue";

const { t } = useI18n();
const route = useRoute();

useTitle(() => (route.meta.section ? `${t(`nav.${route.meta.section}`)} · ` : "") + "Snakeyard");
</script>

<template>
  <NavBar />
  <main class="page">
    <RouterView :key="route.path" />
  </main>
</template>
