import { useEventListener, useIntervalFn, useLocalStorage } from "@vueuse/core";
import { computed, shallowReactive } from "vue";

import { answer, api, type Problem, Refusal, type Schemas } from "@/api/client";
import { useMe } from "@/stores/me";

import { RETRY_MS } from "./useTickets";

export type Delivery =
  | { state: "sending" | "waiting" }
  | { state: "counted"; newBest?: Schemas["RankedScore"] | null }
  | { state: "refused"; problem: Problem };

type Unsent = Schemas["PlayedRun"] & { userId: number };

/** Not the run's fault: no answer, logged out, or a busy or broken server. */
const mayPassLater = ({ status }: Refusal) => [0, 401, 429].includes(status) || status >= 500;

/** Finished runs, kept in the browser until the server has judged them. */
export function useOutbox(onCounted: () => void) {
  const me = useMe();
  // Written at once, since the page may be closing.
  const unsent = useLocalStorage<Unsent[]>("classic-unsent", [], { flush: "sync" });
  const mine = computed(() => unsent.value.filter(({ userId }) => userId === me.account?.id));
  /** By ticket. */
  const deliveries = shallowReactive(new Map<string, Delivery>());
  const underWay = new Set<string>();

  async function deliver({ ticket, moves }: Unsent): Promise<Delivery> {
    try {
      const receipt = await answer(api.POST("/api/classic/runs", { body: { ticket, moves } }));
      return { state: "counted", newBest: receipt.new_best };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (mayPassLater(error)) return { state: "waiting" };
      // A seed is played once here, so an earlier try got through and its answer was lost.
      if (error.problem.code === "classic_seed_used") return { state: "counted" };
      return { state: "refused", problem: error.problem };
    }
  }

  async function send(run: Unsent) {
    if (underWay.has(run.ticket)) return;
    underWay.add(run.ticket);
    const delivery = await deliver(run).finally(() => underWay.delete(run.ticket));
    deliveries.set(run.ticket, delivery);
    if (delivery.state === "waiting") return;
    unsent.value = unsent.value.filter(({ ticket }) => ticket !== run.ticket);
    if (delivery.state === "counted") onCounted();
  }

  function post(run: Unsent) {
    unsent.value = [...unsent.value, run];
    deliveries.set(run.ticket, { state: "sending" });
    void send(run);
  }

  const sendAll = () => mine.value.forEach(send);
  useIntervalFn(sendAll, RETRY_MS, { immediateCallback: true });
  useEventListener("online", sendAll);

  const waiting = computed(
    () => mine.value.filter(({ ticket }) => deliveries.get(ticket)?.state === "waiting").length,
  );
  return { post, deliveries, waiting };
}
