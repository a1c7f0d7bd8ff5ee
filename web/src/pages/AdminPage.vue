<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";

import InviteCodes from "@/components/admin/InviteCodes.vue";
import QueueOverview from "@/components/admin/QueueOverview.vue";
import UserList from "@/components/admin/UserList.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import { useQuery } from "@/composables/useQuery";
import { useMe } from "@/stores/me";

const TABS = { users: UserList, invites: InviteCodes, queue: QueueOverview };
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

const me = useMe();
const router = useRouter();
const query = useQuery();
const tab = computed({
  get: () => NAMES.find((name) => name === query.text("tab")) ?? "users",
  set: (name) => router.replace({ query: { tab: name } }),
});
</script>

<template>
  <section class="card stack column">
    <header class="toolbar">
      <h1 class="m-0 me-auto">{{ $t("admin.title") }}</h1>
      <SegmentedChoice
        v-if="me.account?.is_admin"
        v-slot="{ option }"
        v-model="tab"
        :label="$t('admin.title')"
        :options="NAMES"
        hide-label
      >
        {{ $t(`admin.tab.${option}`) }}
      </SegmentedChoice>
    </header>
    <component :is="TABS[tab]" v-if="me.account?.is_admin" />
    <p v-else class="nothing">{{ $t("problem.not_admin") }}</p>
  </section>
</template>
