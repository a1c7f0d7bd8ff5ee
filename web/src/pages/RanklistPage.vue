<script setup lang="ts">
import PlayerRanks from "@/components/ranklist/PlayerRanks.vue";
</script>

<template>
  <section class="card stack column">
    <h1 class="m-0">{{ $t("nav.ranklist") }}</h1>
    <PlayerRanks />
  </section>
</template>
