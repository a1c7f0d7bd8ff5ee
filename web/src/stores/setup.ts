import { useLocalStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed } from "vue";

export const PRESETS = ["standard", "dense", "square", "custom"] as const;
export const MODES = ["bot", "keyboard", "watch"] as const;

/** The choices on the duel page, remembered between visits. */
export const useSetup = defineStore("setup", () => {
  const chosen = useLocalStorage(
    "duel-setup",
    {
      mode: "bot" as (typeof MODES)[number],
      opponent: "flood",
      watched: "random",
      preset: "standard" as (typeof PRESETS)[number],
      custom: { rows: 15, cols: 20, walls: 30 },
    },
    { mergeDefaults: true },
  );
  const board = computed(() => {
    const { preset, custom } = chosen.value;
    return preset === "custom" ? { ...custom } : preset;
  });
  return { chosen, board };
});
