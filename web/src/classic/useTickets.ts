import { useEventListener, useIntervalFn } from "@vueuse/core";
import { computed, type Ref, shallowReactive, watch } from "vue";

import { api, type Schemas } from "@/api/client";
import { useMe } from "@/stores/me";

import type { Preset } from "./settings";

export type Ticket = Schemas["Ticket"];
export const RETRY_MS = 4000;

/** Keeps the next run's seed in hand, so that starting it never waits for the server. */
export function useTickets(preset: Readonly<Ref<Preset | undefined>>) {
  const me = useMe();
  const spares = shallowReactive(new Map<string, Ticket>());
  const asking = new Set<string>();
  const slot = computed(() => me.account && preset.value && `${me.account.id}/${preset.value}`);
  const spare = computed(() => (slot.value ? spares.get(slot.value) : undefined));

  async function restock() {
    const wanted = slot.value;
    if (!wanted || !preset.value || spare.value || asking.has(wanted)) return;
    asking.add(wanted);
    const body = { preset: preset.value };
    const answered = await api.POST("/api/classic/tickets", { body }).catch(() => undefined);
    if (answered?.data) spares.set(wanted, answered.data);
    asking.delete(wanted);
  }

  watch([slot, spare], restock, { immediate: true });
  useIntervalFn(restock, RETRY_MS);
  useEventListener("online", restock);
  return { spare, spend: () => slot.value && spares.delete(slot.value) };
}
