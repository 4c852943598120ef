import picocolors from "picocolors";
import stringWidth from "string-width";
import type { Turn } from "../contracts/case.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { type Language, phrase } from "../contracts/language.ts";
import { TURN_WORDS } from "../contracts/turn-words.ts";
import type { Usage } from "../contracts/usage.ts";
import { plain } from "../model/plain.ts";

const colorsFor = (stream: NodeJS.WriteStream) => picocolors.createColors(stream.isTTY === true && stream.hasColors());

/** The colours for stdout and for stderr. Output that is piped gets none. */
export const colors = colorsFor(process.stdout);
export const errorColors = colorsFor(process.stderr);

/** Works like `plain`, but also puts the text on one line and cuts it after `most` characters. */
export function oneLine(text: string, most = 100): string {
  const characters = [...plain(text).replace(/\s+/g, " ")];
  return characters.slice(0, most).join("") + (characters.length > most ? "…" : "");
}

/** The status that shells give a command that Ctrl-C stopped. */
export const INTERRUPTED = 130;

export const print = (text = "") => void process.stdout.write(`${text}\n`);
export const printProgress = (text = "") => void process.stderr.write(`${text}\n`);

export const printJson = (value: unknown) => print(inertJson(value, 2));

/** Shows Markdown's headings and emphasis on a terminal. Piped output keeps the Markdown as it is. */
export function showMarkdown(markdown: string): string {
  const text = plain(markdown);
  if (!colors.isColorSupported) return text;
  return text
    .replace(/^#{1,6} (.+)$/gm, (_, heading) => colors.bold(colors.cyan(heading)))
    .replace(/\*\*([^*\n]+)\*\*/g, (_, words) => colors.bold(words))
    .replace(/\[e\d+\]/g, colors.dim);
}

/** A turn's answer starts with its recommendation, which is green only when it is settled. */
export function showAnswer({ answer, recommendation }: Pick<Turn, "answer" | "recommendation">): string {
  if (!recommendation?.stance || !colors.isColorSupported) return showMarkdown(answer);
  const [first = "", ...rest] = plain(answer).split("\n");
  const paint = recommendation.settled ? colors.green : colors.yellow;
  return `${colors.bold(paint(first.replace(/^#+ |\*\*/g, "")))}\n${showMarkdown(rest.join("\n"))}`;
}

export const share = (part: number, whole: number) =>
  whole ? `${part}/${whole} (${Math.round((100 * part) / whole)}%)` : "-";

const TIME_WORDS = {
  seconds: phrase<string>({ en: (n) => `${n} s`, ja: (n) => `${n}秒`, ko: (n) => `${n}초` }),
  minutes: phrase<number>({
    en: (n) => (n > 1 ? `about ${n} minutes` : n ? "about a minute" : "under a minute"),
    ja: (n) => (n ? `約${n}分` : "1分未満"),
    ko: (n) => (n ? `약 ${n}분` : "1분 미만"),
  }),
  hours: phrase<number>({ en: (n) => `about ${n} hours`, ja: (n) => `約${n}時間`, ko: (n) => `약 ${n}시간` }),
};

export const seconds = (milliseconds: number, language?: Language) =>
  TIME_WORDS.seconds(language, (milliseconds / 1000).toFixed(milliseconds < 1000 ? 2 : 1));

/** Formats an estimate of time in round minutes or hours. */
export function roughly(milliseconds: number, language?: Language): string {
  const minutes = Math.round(milliseconds / 60_000);
  return minutes < 120 ? TIME_WORDS.minutes(language, minutes) : TIME_WORDS.hours(language, Math.round(minutes / 60));
}

/** Formats a number with an English noun, as in "1 row" or "1,200 rows". */
export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

export const showUsage = (usage: Usage, language?: Language) => TURN_WORDS.usage(language, usage);

/** Lays rows out in aligned columns. The first row is the header. */
export function table(rows: string[][]): string {
  const widthOf = (cell = "") => stringWidth(cell);
  const widths = rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, widthOf(row[column])), 0)) ?? [];
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)))
      .join("  ")
      .trimEnd(),
  );
  return lines.map((line, index) => (index === 0 ? colors.bold(line) : line)).join("\n");
}
