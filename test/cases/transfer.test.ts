import { Readable } from "node:stream";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { collect, expectSoundLog, largeFile, testCases } from "../support/test-cases.ts";

const throughFile = (value) => JSON.parse(JSON.stringify(value));

describe("export and import", () => {
  test("a case moves whole, and goes on where it arrives", async () => {
    const [from, to] = [await testCases({ team: { decision: true } }), await testCases()];
    const bytes = Buffer.from("\ufeffThe roof leaks.", "utf16le");
    const { id } = await from.run({ context: { a: 1 }, files: [{ name: "報告.txt", bytes }] });
    await from.cases.decide(id, { verdict: "approve", note: "Fine.", by: "kim" });
    const exported = throughFile(await from.cases.exportJson(id));

    expect(await to.cases.import(exported)).toEqual(await from.cases.get(id));
    expect(throughFile(await to.cases.exportJson(id))).toEqual(exported);
    expect(await to.cases.attachment(id, 0)).toEqual({ name: "報告.txt", bytes });
    expect((await to.cases.list({ q: "報告" })).cases).toHaveLength(1);
    await expect(to.cases.import(exported)).rejects.toMatchObject({ code: "conflict" });

    await to.cases.followUp(id, { request: "Does the roof leak?" });
    expect((await to.cases.settled(id)).turns[1].opinions[0].evidence[0].text).toContain("The roof leaks.");
    await expectSoundLog(to.cases, id);
  });

  test("a case streams out and in with any name, text and files", async () => {
    const [from, to] = [await testCases({ team: { name: "保険 Team" } }), await testCases()];
    const odd = 'a\0 \ud800 \ufeff"files" \u202e 😀';
    const files = [largeFile(), { name: "a.md", bytes: Buffer.from("A.") }, { name: "b.exe", bytes: Buffer.from("") }];
    const { id } = await from.run({ request: odd, context: { files: [{ odd }] }, files });
    const exported = await from.cases.exportJson(id);
    // Enough passages for several parts.
    exported.files[0].document.passages = [..."abc"].map((text) => ({ source: odd, text: text.repeat(500_000) }));
    await from.cases.delete(id);
    await from.cases.import(exported);
    expect(JSON.parse((await collect(await from.cases.exportStream(id))).join(""))).toEqual(throughFile(exported));
    await to.cases.importStream(await from.cases.exportStream(id));
    expect(await to.cases.exportJson(id)).toEqual(exported);

    const parts = await to.sql("select kind from parts");
    const pieces = await collect(await from.cases.exportStream(id));
    await expect(to.cases.importStream(Readable.from(pieces))).rejects.toThrow("already here");
    for (const text of [pieces.slice(0, -1), ["# Notes"], []]) {
      await expect(to.cases.importStream(Readable.from(text))).rejects.toMatchObject({ code: "bad_request" });
    }
    expect(await to.sql("select kind from parts")).toHaveLength(parts.length);
  });

  test("Markdown has a running case's finished opinions, and no advice that a later state makes wrong", async () => {
    const { cases, startStuck } = await testCases();
    const id = await startStuck();
    expect(await cases.exportMarkdown(id)).toMatch(/still running.*So says ann\..*So says bob\./s);
    await cases.hold(id);
    await cases.cancel(id);
    const markdown = await cases.exportMarkdown(id);
    expect(markdown).toMatch(/This case was canceled\..*So says ann\./s);
    expect(markdown).not.toMatch(/resume|on hold/i);
    await expectSoundLog(cases, id);
  });

  test("a running case arrives on hold", async () => {
    const [from, to] = [await testCases(), await testCases()];
    const id = await from.startStuck();
    expect((await to.cases.import(await from.cases.exportJson(id))).status).toBe("on_hold");
    await to.cases.resume(id);
    expect((await to.cases.settled(id)).status).toBe("done");
    expect(to.model.calls.map(({ caller }) => caller)).toEqual(["cat", "supervisor"]);
  });

  test("what is not a whole export is refused", async () => {
    const { cases, run } = await testCases();
    const done = await run({ files: [{ name: "a.md", bytes: Buffer.from("A.") }] });
    const exported = await cases.exportJson(done.id);
    await cases.delete(done.id);
    const changes = [{ events: [] }, { files: [] }, { id: "1" }, { updatedAt: "\0" }, { format: "x" }];
    for (const bad of [null, done, ...changes.map((change) => ({ ...exported, ...change }))]) {
      await expect(cases.import(bad)).rejects.toMatchObject({ code: "bad_request" });
    }
    expect((await cases.list()).cases).toEqual([]);
  });

  test("Markdown holds the request, answer and decision, and nothing live", async () => {
    const live =
      "<img src=x> ![a](http://example.test/a.png) [b](javascript:b) <http://example.test> ![c]\n\n[c]: /c\n\n\x1b[2J";
    const { cases, run, overrides } = await testCases({ team: { decision: true } });
    overrides.ann = () => `Ann's words. ${live}`;
    const { id } = await run({ request: `Asked. ${live}`, title: live });
    await cases.decide(id, { verdict: "reject", note: `Noted. ${live}`, by: "kim" });
    const markdown = await cases.exportMarkdown(id);
    for (const part of ["> Asked.", "Ann's words.", "**Decision: reject**, by kim", "> Noted."]) {
      expect(markdown).toContain(part);
    }
    expect(markdown).not.toContain("\x1b");
    const renderer = Object.assign(new MarkdownIt({ html: true }), { validateLink: () => true });
    expect(renderer.render(markdown)).not.toMatch(/<img|href="javascript/);
  });
});
