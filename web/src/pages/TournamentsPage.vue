<script setup lang="ts">
import { Medal, Plus } from "@lucide/vue";
import { ref } from "vue";

import { answer, api } from "@/api/client";
import ProblemNote from "@/components/ProblemNote.vue";
import TextField from "@/components/TextField.vue";
import { useLoaded } from "@/composables/useLoaded";
import { useMe } from "@/stores/me";
import { useWords } from "@/tournaments/words";

const me = useMe();
const { when } = useWords();
const code = ref("");
const { value: tournaments, problem } = useLoaded(async () =>
  me.account ? answer(api.GET("/api/tournaments")) : [],
);
</script>

<template>
  <section class="card stack column">
    <header class="toolbar">
      <h1 class="m-0 me-auto">{{ $t("nav.tournaments") }}</h1>
      <RouterLink class="btn" to="/tournaments/new/">
        <Plus :size="18" /> {{ $t("tournament.new") }}
      </RouterLink>
    </header>
    <form
      class="d-flex align-items-end gap-2"
      @submit.prevent="$router.push(`/tournaments/join/${encodeURIComponent(code.trim())}/`)"
    >
      <div class="stack w-100">
        <TextField
          v-model="code"
          :label="$t('tournament.code')"
          placeholder="ABCD-2345"
          maxlength="20"
          pattern=".*[^\s.].*"
          autocapitalize="characters"
          autocomplete="off"
        />
      </div>
      <button class="btn btn-primary px-4 mb-1">{{ $t("tournament.join") }}</button>
    </form>
    <ProblemNote :problem />
    <ul v-if="tournaments?.length" class="rows">
      <li v-for="each in tournaments" :key="each.id">
        <RouterLink class="about" :to="`/tournaments/${each.id}/`">
          <strong class="d-block text-truncate"
            ><bdi>{{ each.name }}</bdi></strong
          >
          <small class="d-block text-truncate muted">
            {{ $t(`tournament.format.${each.format}`) }} · {{ when(each.deadline) }}
            <template v-if="each.organiser">
              · {{ $t("tournament.by", { name: each.organiser }) }}
            </template>
          </small>
        </RouterLink>
        <span class="tag">{{ $t(`tournament.state.${each.state}`) }}</span>
      </li>
    </ul>
    <div v-else-if="tournaments" class="stack empty muted">
      <Medal :size="64" :stroke-width="1.3" />
      <p class="m-0">{{ $t("tournament.pitch") }}</p>
    </div>
  </section>
</template>

<style scoped>
.about {
  flex: 1;
  min-width: 0;
  color: inherit;
  text-decoration: none;
}
</style>
