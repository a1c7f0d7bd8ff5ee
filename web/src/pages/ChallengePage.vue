<script setup lang="ts">
import { ref, watch } from "vue";
import { useRouter } from "vue-router";

import { answer, api } from "@/api/client";
import CopyButton from "@/components/CopyButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import SnakeAvatar from "@/components/SnakeAvatar.vue";
import PlayAs from "@/components/workshop/PlayAs.vue";
import { useAttempt } from "@/composables/useAttempt";
import { useLoaded } from "@/composables/useLoaded";
import { useNames } from "@/duel/useNames";

const { id } = defineProps<{ id: string }>();
const router = useRouter();
const { nameOf } = useNames();
const acting = useAttempt();
const params = { path: { challenge_id: id } };
const player = ref("me");
const link = location.href;

const { value, problem, reload } = useLoaded(
  () => answer(api.GET("/api/challenges/{challenge_id}", { params })),
  1000,
);
watch(value, (challenge) => challenge?.game_id && router.replace(`/pk/${challenge.game_id}/`));

async function accept() {
  await answer(
    api.POST("/api/challenges/{challenge_id}/accept", { params, body: { player: player.value } }),
  );
  await reload();
}

async function withdraw() {
  await answer(api.DELETE("/api/challenges/{challenge_id}", { params }));
  await router.replace("/pk/");
}
</script>

<template>
  <section class="card stack empty narrow">
    <template v-if="value">
      <SnakeAvatar :name="value.challenger.name" colour="var(--blue)" :size="84" />
      <h1 v-if="value.mine">{{ $t("challenge.send") }}</h1>
      <i18n-t v-else keypath="challenge.from" tag="h1" scope="global" class="text-break">
        <template #name
          ><bdi>{{ nameOf(value.challenger) }}</bdi></template
        >
      </i18n-t>
      <p class="muted m-0">
        {{ $t("challenge.board", { ...value.board }) }} ·
        {{
          value.move_ms ? $t("duel.perMove", { seconds: value.move_ms / 1000 }) : $t("duel.noClock")
        }}
        · {{ $t("duel.unrated") }}
      </p>
      <template v-if="value.mine">
        <div class="d-flex gap-2 w-100">
          <input class="form-control" readonly :value="link" :aria-label="$t('challenge.link')" />
          <CopyButton class="btn-primary" :text="link">{{ $t("copy") }}</CopyButton>
        </div>
        <p class="muted m-0">{{ $t("challenge.waiting") }}</p>
        <button class="btn" @click="acting.attempt(withdraw)">{{ $t("cancel") }}</button>
      </template>
      <PlayAs v-if="!value.mine" v-model="player" />
      <button
        v-if="!value.mine"
        class="btn btn-primary btn-lg px-5"
        :disabled="acting.busy.value"
        @click="acting.attempt(accept)"
      >
        {{ $t("challenge.accept") }}
      </button>
    </template>
    <ProblemNote :problem="acting.problem.value ?? problem" />
  </section>
</template>
