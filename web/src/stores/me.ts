import { defineStore } from "pinia";
import { computed, shallowRef } from "vue";

import { answer, api, type Schemas } from "@/api/client";

/** Who the visitor is: nobody yet, a guest, or an account holder. */
export const useMe = defineStore("me", () => {
  const user = shallowRef<Schemas["Me"]>();
  const account = computed(() => (user.value?.username ? user.value : undefined));

  async function refresh() {
    const found = await api.GET("/api/me").catch(() => undefined);
    if (found) user.value = found.data;
  }

  /** A socket cannot be given a cookie, so get one first. */
  async function becomeSomebody() {
    user.value = await answer(api.POST("/api/guests"));
  }

  async function logOut() {
    await answer(api.POST("/api/logout"));
    user.value = undefined;
  }

  const loaded = refresh();
  return { user, account, whenLoaded: () => loaded, refresh, becomeSomebody, logOut };
});
