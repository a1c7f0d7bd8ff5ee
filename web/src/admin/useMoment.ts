import { useI18n } from "vue-i18n";

/** Dates and times from the server, in the page's language and the visitor's time zone. */
export function useMoment() {
  const { d } = useI18n();
  return {
    day: (iso: string) => d(new Date(iso), { dateStyle: "medium" }),
    minute: (iso: string) => d(new Date(iso), { dateStyle: "medium", timeStyle: "short" }),
  };
}
