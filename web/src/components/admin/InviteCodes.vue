<script setup lang="ts">
import { reactive, ref } from "vue";

import { answer, api } from "@/api/client";
import ConfirmButton from "@/components/ConfirmButton.vue";
import ProblemNote from "@/components/ProblemNote.vue";
import TextField from "@/components/TextField.vue";
import { useAttempt } from "@/composables/useAttempt";
import { useLoaded } from "@/composables/useLoaded";
import { useMoment } from "@/composables/useMoment";

import SecretLink from "./SecretLink.vue";

const { minute } = useMoment();
const { attempt, problem, busy } = useAttempt();
const { value: policy } = useLoaded(() => answer(api.GET("/api/accounts/policy")));
const {
  value: invites,
  problem: unlisted,
  reload,
} = useLoaded(() => answer(api.GET("/api/admin/invites")));
const form = reactive({ uses: "1", days: "30" });
const code = ref<string>();

async function make() {
  const body = { uses: Number(form.uses), days: Number(form.days) };
  code.value = (await answer(api.POST("/api/admin/invites", { body }))).code;
  await reload();
}

async function revoke(invite_id: string) {
  await answer(api.DELETE("/api/admin/invites/{invite_id}", { params: { path: { invite_id } } }));
  code.value = undefined;
  await reload();
}
</script>

<template>
  <p v-if="policy && policy.sign_up !== 'invite'" class="muted m-0">
    {{ $t(`admin.codesUnused.${policy.sign_up}`) }} <kbd>SNAKEYARD_SIGN_UP=invite</kbd>
  </p>
  <form class="toolbar align-items-end" @submit.prevent="attempt(make)">
    <TextField v-model="form.uses" :label="$t('admin.uses')" type="number" min="1" max="100000" />
    <TextField v-model="form.days" :label="$t('admin.days')" type="number" min="1" max="3650" />
    <button class="btn btn-primary" :disabled="busy">{{ $t("admin.makeCode") }}</button>
  </form>
  <ProblemNote :problem="problem ?? unlisted" />
  <SecretLink v-if="code" :path="`/signup/?invite=${code}`">
    <strong class="d-block fs-3 font-monospace">{{ code }}</strong>
    {{ $t("admin.codeHow") }}
  </SecretLink>
  <ul v-if="invites?.length" class="rows">
    <li v-for="{ id, uses_left, expires_at } in invites" :key="id">
      <span class="me-auto">
        {{ $t("admin.usesLeft", uses_left) }}
        <span class="muted">· {{ $t("admin.until", { until: minute(expires_at) }) }}</span>
      </span>
      <ConfirmButton class="btn-sm" @confirm="attempt(() => revoke(id))">
        {{ $t("workshop.revoke") }}
      </ConfirmButton>
    </li>
  </ul>
  <p v-else-if="invites" class="nothing">{{ $t("admin.noCodes") }}</p>
</template>

<style scoped>
form > * {
  flex: 1 1 8rem;
}
</style>
