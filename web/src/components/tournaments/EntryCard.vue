<script setup lang="ts">
import { computed, ref, watch } from "vue";
import { useRouter } from "vue-router";

import { answer, api, type Schemas } from "@/api/client";
import ConfirmButton from "@/components/ConfirmButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import { useAttempt } from "@/composables/useAttempt";
import { useLoaded } from "@/composables/useLoaded";
import { paramsOf } from "@/tournaments/useTournament";

import FailureLogs from "./FailureLogs.vue";
import IdentityFields from "./IdentityFields.vue";
import ReceiptNote from "./ReceiptNote.vue";

const { tournament, entry } = defineProps<{
  tournament: Schemas["Tournament"];
  entry: Schemas["TournamentEntry"];
}>();
const emit = defineEmits<{ changed: [] }>();
const router = useRouter();
const { attempt, problem, busy } = useAttempt({ redirect: false });
const { value: bots } = useLoaded(() => answer(api.GET("/api/me/bots")));

const botId = ref("");
const version = ref(1);
const bot = computed(() => bots.value?.find(({ id }) => id === botId.value));
watch(bots, (found) => (botId.value = found?.[0]?.id ?? ""));
watch(bot, (chosen) => (version.value = chosen?.version ?? 1));

const identity = ref<Schemas["Identity"]>();
const showingLogs = ref(false);

async function submit() {
  const body = { bot_id: botId.value, version: version.value };
  await answer(api.POST("/api/tournaments/{key}/submission", { ...paramsOf(tournament.id), body }));
  emit("changed");
}

async function correct(body: Schemas["Identity"]) {
  await answer(api.PUT("/api/tournaments/{key}/identity", { ...paramsOf(tournament.id), body }));
  identity.value = undefined;
  emit("changed");
}

async function leave() {
  const params = { path: { key: tournament.id, entry_id: entry.id } };
  await answer(api.DELETE("/api/tournaments/{key}/entries/{entry_id}", { params }));
  await router.push("/tournaments/");
}
</script>

<template>
  <section class="card stack">
    <header class="toolbar">
      <h2 class="m-0 me-auto">{{ $t("tournament.yourEntry") }}</h2>
      <span v-if="tournament.asks_identity" class="muted text-break">
        <bdi>{{ entry.real_name }}</bdi> · <bdi>{{ entry.student_number }}</bdi>
      </span>
      <button
        v-if="tournament.asks_identity && !tournament.players.length && !identity"
        class="btn btn-sm"
        @click="identity = { real_name: entry.real_name, student_number: entry.student_number }"
      >
        {{ $t("tournament.correct") }}
      </button>
    </header>
    <form v-if="identity" class="stack" @submit.prevent="attempt(() => correct(identity!))">
      <IdentityFields v-model:name="identity.real_name" v-model:number="identity.student_number" />
      <button class="btn">{{ $t("tournament.save") }}</button>
    </form>
    <ReceiptNote v-if="entry.accepted" :receipt="entry.accepted" />
    <ReceiptNote v-if="entry.attempt" :receipt="entry.attempt" />
    <p v-if="!entry.accepted && !entry.attempt" class="note">{{ $t("tournament.noEntry") }}</p>
    <template v-if="tournament.state === 'open'">
      <form v-if="bots?.length" class="stack" @submit.prevent="attempt(submit)">
        <div class="d-flex gap-2">
          <label class="w-100">
            <span class="field-label">{{ $t("tournament.bot") }}</span>
            <select v-model="botId" class="form-select">
              <option v-for="{ id, name } in bots" :key="id" :value="id">{{ name }}</option>
            </select>
          </label>
          <label class="flex-shrink-0">
            <span class="field-label">{{ $t("tournament.version") }}</span>
            <select v-model="version" class="form-select">
              <option v-for="number in bot?.version" :key="number" :value="number">
                v{{ number }}
              </option>
            </select>
          </label>
        </div>
        <p class="muted small m-0">{{ $t("tournament.howToSubmit") }}</p>
        <button class="btn btn-primary" :disabled="busy">{{ $t("tournament.submit") }}</button>
      </form>
      <RouterLink v-else-if="bots" class="btn btn-primary" to="/user/bot/new/">
        {{ $t("tournament.writeBot") }}
      </RouterLink>
      <ConfirmButton class="btn-sm align-self-end" @confirm="attempt(leave)">
        {{ $t("tournament.leave") }}
      </ConfirmButton>
    </template>
    <details v-if="entry.failures" @toggle="showingLogs = !showingLogs">
      <summary>{{ $t("tournament.failures", entry.failures) }}</summary>
      <div v-if="showingLogs" class="stack mt-2">
        <FailureLogs :id="tournament.id" :entry-id="entry.id" />
      </div>
    </details>
    <ProblemNote :problem />
  </section>
</template>
