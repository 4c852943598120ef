import type { Section } from "./reading.ts";

/** `line` counts from 0, and `level` from 1. */
export interface Heading {
  line: number;
  level: number;
  title: string;
}

const MAX_TITLE = /^.{0,80}/su;

/** One section for each heading that has text, placed by that heading and its parent. Headings stay in the text. */
export function splitByHeadings(lines: string[], headings: Heading[]): Section[] {
  const sections: Section[] = [];
  let path: Heading[] = [];
  let start = 0;
  const close = (end: number) => {
    const titles = path.slice(-2).flatMap(({ title }) => title.replace(/\s+/g, " ").match(MAX_TITLE)?.[0] || []);
    sections.push({ place: titles.join(" › "), text: lines.slice(start, end).join("\n") });
    start = end;
  };
  for (const heading of headings) {
    const body = lines.slice((path.at(-1)?.line ?? -1) + 1, heading.line);
    if (body.some((line) => /[^\s=-]/.test(line))) close(heading.line);
    path = [...path.filter(({ level }) => level < heading.level), heading];
  }
  close(lines.length);
  return sections;
}
