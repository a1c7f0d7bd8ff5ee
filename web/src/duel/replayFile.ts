import { refusal } from "@/api/client";

const MOST_MB = 64;

/** One game of a file, not yet decoded: a long file should open at once. */
export interface Entry {
  /** Absent for a game in a JSON array. */
  line?: number;
  decode(): unknown;
}

/** Splits a replay file into its games. The server reads each one when it is chosen. */
export async function splitReplayFile(file: File): Promise<Entry[]> {
  if (file.size > MOST_MB * 2 ** 20) throw refusal("file_too_large", { mb: MOST_MB });
  const text = await file.text();
  const entries = wholeDocument(text) ?? byLine(text);
  if (!entries.length) throw refusal("file_empty");
  return entries;
}

function wholeDocument(text: string): Entry[] | undefined {
  try {
    return [JSON.parse(text)].flat().map((game) => ({ decode: () => game }));
  } catch {
    return undefined;
  }
}

function byLine(text: string): Entry[] {
  return text.split("\n").flatMap((content, index) => {
    const line = index + 1;
    function decode(): unknown {
      try {
        return JSON.parse(content);
      } catch {
        throw refusal("file_broken");
      }
    }
    return content.trim() ? [{ line, decode }] : [];
  });
}
