import { defineStore } from "pinia";
import { shallowRef } from "vue";

/** Carries a replay file from whichever page opened it to the page that shows it. */
export const useOpenedFile = defineStore("openedFile", () => ({ file: shallowRef<File>() }));
