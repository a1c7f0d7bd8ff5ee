import { computed, reactive, shallowRef, watch } from "vue";

import type { Schemas } from "@/api/client";

export type Form = Schemas["BotForm"];

function formOf(bot: Form): Form {
  const { name, description, accepts_challenges, on_ladder, language, protocol, source } = bot;
  return { name, description, accepts_challenges, on_ladder, language, protocol, source };
}

/** A bot being edited. Whatever differs from the saved one is kept in the browser. */
export function useDraft(key: string, initial: Form) {
  const saved = shallowRef(formOf(initial));
  const form = reactive<Form>({ ...saved.value, ...JSON.parse(localStorage.getItem(key) ?? "{}") });
  const text = computed(() => JSON.stringify(formOf(form)));
  const unsaved = computed(() => text.value !== JSON.stringify(saved.value));

  watch(
    [text, unsaved],
    () => (unsaved.value ? localStorage.setItem(key, text.value) : localStorage.removeItem(key)),
    { flush: "sync" },
  );

  return {
    form,
    unsaved,
    markSaved: (sent: Form) => (saved.value = formOf(sent)),
    discard: () => Object.assign(form, saved.value),
  };
}
