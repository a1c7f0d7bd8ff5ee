import { useLocalStorage } from "@vueuse/core";
import { shallowRef, watch } from "vue";

import { api, type Schemas } from "@/api/client";
import { useMe } from "@/stores/me";

/** Personal bests by board: those in this browser, and for an account those on the server too. */
export function useBests() {
  const me = useMe();
  const kept = useLocalStorage<Record<string, number>>("classic-bests", {}, { flush: "sync" });
  const ranked = shallowRef<Schemas["RankedScore"][]>([]);
  const slot = (board: string) => `${me.account?.id ?? "guest"}/${board}`;

  async function refresh() {
    if (!me.account) return void (ranked.value = []);
    const answered = await api.GET("/api/ranklist/classic/me").catch(() => undefined);
    ranked.value = answered?.data ?? ranked.value;
  }

  function on(board: string): number {
    const onServer = ranked.value.find(({ preset }) => preset === board);
    return Math.max(kept.value[slot(board)] ?? 0, onServer?.score ?? 0);
  }

  /** Returns whether the score is a new best. */
  function offer(board: string, score: number): boolean {
    const beaten = score > on(board);
    if (beaten) kept.value[slot(board)] = score;
    return beaten;
  }

  watch(() => me.account?.id, refresh, { immediate: true });
  return { on, offer, refresh };
}
