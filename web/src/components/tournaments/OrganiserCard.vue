<script setup lang="ts">
import { CalendarClock, Download, Play } from "@lucide/vue";
import { useRouter } from "vue-router";

import { answer, api, type Schemas } from "@/api/client";
import ConfirmButton from "@/components/ConfirmButton.vue";
import CopyButton from "@/components/CopyButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useAttempt } from "@/composables/useAttempt";
import { paramsOf } from "@/tournaments/useTournament";
import { joinLink, spaced, useWords } from "@/tournaments/words";

const { tournament, code } = defineProps<{ tournament: Schemas["Tournament"]; code: string }>();
const emit = defineEmits<{ changed: [] }>();
const router = useRouter();
const { span } = useWords();
const { attempt, problem } = useAttempt();

async function start() {
  await answer(api.POST("/api/tournaments/{key}/start", paramsOf(tournament.id)));
  emit("changed");
}

async function remove() {
  await answer(api.DELETE("/api/tournaments/{key}", paramsOf(tournament.id)));
  await router.push("/tournaments/");
}
</script>

<template>
  <section class="card stack">
    <h2 class="m-0">{{ $t("tournament.organising") }}</h2>
    <template v-if="['open', 'closed'].includes(tournament.state)">
      <div class="toolbar">
        <div class="me-auto">
          <span class="field-label m-0">{{ $t("tournament.code") }}</span>
          <strong class="code">{{ spaced(code) }}</strong>
        </div>
        <CopyButton :text="joinLink(code)">{{ $t("tournament.copyLink") }}</CopyButton>
      </div>
      <p class="note d-block">
        <template v-if="!tournament.total_games">{{ $t("tournament.awaitingEntries") }}</template>
        <template v-else-if="tournament.seconds_left === null">
          {{ $t("tournament.noWorker") }}
        </template>
        <strong v-else>
          {{
            $t("tournament.estimate", {
              games: tournament.total_games,
              time: span(tournament.seconds_left),
            })
          }}
        </strong>
        {{ $t(tournament.starts_itself ? "tournament.startsItself" : "tournament.youStart") }}
      </p>
      <div class="button-row">
        <ConfirmButton class="btn-primary" @confirm="attempt(start)">
          <Play :size="18" />
          {{ $t(tournament.state === "open" ? "tournament.startEarly" : "tournament.start") }}
        </ConfirmButton>
        <RouterLink class="btn" :to="`/tournaments/${tournament.id}/edit/`">
          <CalendarClock :size="18" /> {{ $t("tournament.edit") }}
        </RouterLink>
      </div>
    </template>
    <div class="button-row">
      <a
        v-if="tournament.players.length"
        class="btn"
        :class="{ 'btn-primary': tournament.state === 'finished' }"
        :href="`/api/tournaments/${tournament.id}/results.csv`"
        download
      >
        <Download :size="18" /> {{ $t("tournament.csv") }}
      </a>
      <a class="btn" :href="`/api/tournaments/${tournament.id}/sources.zip`" download>
        <Download :size="18" /> {{ $t("tournament.sources") }}
      </a>
    </div>
    <ConfirmButton class="btn-sm align-self-end" @confirm="attempt(remove)">{{
      $t("tournament.delete")
    }}</ConfirmButton>
    <ProblemNote :problem />
  </section>
</template>

<style scoped>
.code {
  font-size: 1.9rem;
  letter-spacing: 0.08em;
  line-height: 1.1;
}
</style>
