import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { testCases } from "../support/test-cases.ts";

const titles = ({ cases }) => cases.map(({ title }) => title);

describe("listing", () => {
  test("pages run newest first, whatever arrives between them", async () => {
    const { cases, start } = await testCases();
    for (const title of "abcd") await start({ title, only: ["ann"] });
    const first = await cases.list({ limit: 2 });
    await start({ title: "e" });
    const second = await cases.list({ limit: 2, cursor: first.next });
    expect([titles(first), titles(second), second.next]).toEqual([["d", "c"], ["b", "a"], null]);
  });

  test("a search pages through old and new cases alike", async () => {
    const { cases, run } = await testCases();
    const exported = await cases.exportJson((await run({ only: ["ann"] })).id);
    const rare = [0, 1, 2, 50, 99];
    for (let number = 0; number < 100; number++) {
      const title = `${rare.includes(number) ? "rare" : "common"} ${number}`;
      const events = exported.events.map((event) => ("title" in event ? { ...event, title } : event));
      await cases.import({ ...exported, id: randomUUID(), events });
    }
    const found = [];
    for (let cursor: string | undefined | null; cursor !== null; ) {
      const page = await cases.list({ q: "rare", limit: 1, cursor });
      found.unshift(...titles(page));
      cursor = page.next;
    }
    expect(found).toEqual(rare.map((number) => `rare ${number}`));
    expect(titles(await cases.list({ q: "common", limit: 2 }))).toEqual(["common 98", "common 97"]);
    expect(titles(await cases.list({ q: "common rare", limit: 1 }))).toEqual([]);
  });

  test("filters combine", async () => {
    const { cases, run } = await testCases({ team: { decision: true } });
    await run({ title: "roof", thread: "t" });
    await run({ title: "roof too", decision: false });
    await run({ title: "floor" });
    expect(titles(await cases.list({ status: "awaiting_decision" }))).toEqual(["floor", "roof"]);
    expect(titles(await cases.list({ status: "done", q: "roof", team: "panel" }))).toEqual(["roof too"]);
    expect(await cases.threads({ team: "panel" })).toMatchObject([
      { thread: "t", turns: [{ status: "awaiting_decision" }] },
    ]);
    expect(titles(await cases.list({ team: "other" }))).toEqual([]);
  });

  test("a query is plain text, in any script", async () => {
    const { cases, start } = await testCases();
    const requests = {
      en: "The Café's pipe BURST in flat CLM-4711",
      ja: "渋谷から浅草までのルートを教えて",
      ko: "시부야에서 아사쿠사까지 가는 길",
      signs: 'Is 100% of a_b "NEAR" or not* 🚇?',
      plain: "100 of axb",
    };
    for (const [title, request] of Object.entries(requests)) await start({ title, request, only: ["ann"] });
    const found = {
      en: ["burst pipe", "CAFE", "bur", "clm-4711", "4711", "café's"],
      ja: ["渋谷", "草", "浅草まで", "ﾙｰﾄ", "渋谷　ルート"],
      ko: ["시부야", "아사쿠사 길", "시부야".normalize("NFD")],
      signs: ["100%", "%", "a_b", '"NEAR"', "OR", "NOT*", "🚇"],
      "": ["burst 渋谷", "谷渋", "'; drop table cases; --", "title:en", "\\", "(", "{a,b}", "\0"],
    };
    for (const [title, queries] of Object.entries(found)) {
      for (const q of queries) expect(titles(await cases.list({ q })).join(), q).toBe(title);
    }
    expect((await cases.list({ q: " " })).cases).toHaveLength(5);
  });

  test("a search minds neither quotes, dashes nor the grouping of digits, and finds a case by its id", async () => {
    const { cases, start } = await testCases();
    const id = await start({
      title: "curly",
      request: "Mr O’Brien claims $8,400 for the burst pipe, 3–5 May",
      only: ["ann"],
    });
    await start({ title: "straight", request: "D'Arcy claims 12500 for water", only: ["ann"] });
    const found = {
      curly: ["O'Brien", "obrien", "8400", "$8,400", '"burst pipe"', "“burst pipe”", "3-5 may", "brien?", "pipe."],
      straight: ["D’Arcy", "12,500", "water, claims", "「water」"],
      "": ["8500", "00000000"],
    };
    found.curly.push(id, ` ${id.toUpperCase()} `, id.slice(0, 8), id.slice(0, 11));
    for (const [title, queries] of Object.entries(found)) {
      for (const q of queries) expect(titles(await cases.list({ q })).join(), q).toBe(title);
    }
    expect(titles(await cases.list({ q: id, status: "canceled" }))).toEqual([]);
  });

  test("search follows titles, follow-ups, file names and notes, and reaches the end of a long request", async () => {
    const { cases, run } = await testCases({ team: { decision: true } });
    const long = `${Array.from({ length: 20_000 }, (_, index) => `w${index}`).join(" ")} needle`;
    const { id } = await run({ title: "former", request: long, only: ["ann"] });
    await cases.rename(id, "latter");
    await cases.followUp(id, { request: "Mould?", files: [{ name: "survey.txt", bytes: Buffer.from("Damp.") }] });
    await cases.settled(id);
    await cases.decide(id, { verdict: "reject", note: "Excluded.", by: "kim" });
    expect(titles(await cases.list({ q: "latter needle mould survey excluded" }))).toEqual(["latter"]);
    expect(titles(await cases.list({ q: "former" }))).toEqual([]);
  });
});
