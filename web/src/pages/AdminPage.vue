<script setup lang="ts">
import InviteCodes from "@/components/admin/InviteCodes.vue";
import QueueOverview from "@/components/admin/QueueOverview.vue";
import UserList from "@/components/admin/UserList.vue";
import SegmentedChoice from "@/components/SegmentedChoice.vue";
import { useQuery } from "@/composables/useQuery";
import { useMe } from "@/stores/me";

const TABS = { users: UserList, invites: InviteCodes, queue: QueueOverview };
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

const me = useMe();
const tab = useQuery().tab(NAMES);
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
