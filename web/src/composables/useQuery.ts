import { useRoute, useRouter } from "vue-router";

/** A page's state in its address, where it survives a reload and can be shared. */
export function useQuery() {
  const route = useRoute();
  const router = useRouter();

  const text = (name: string) => String([route.query[name]].flat()[0] ?? "");
  const number = (name: string) => Math.max(Number.parseInt(text(name)), 0) || undefined;

  /** The address with these changed. An empty value is left out. */
  function linkWith(changes: Record<string, string | number | null | undefined>) {
    const entries = Object.entries({ ...route.query, ...changes });
    return { query: Object.fromEntries(entries.filter(([, value]) => value)) };
  }

  const set = (changes: Parameters<typeof linkWith>[0]) => router.replace(linkWith(changes));
  return { text, number, linkWith, set };
}
