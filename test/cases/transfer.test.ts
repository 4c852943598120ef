import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { expectSoundLog, testCases } from "../support/test-cases.ts";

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
    const changes = [
      { events: [] },
      { files: [] },
      { team: "../x" },
      { id: "1" },
      { updatedAt: "\0" },
      { format: "x" },
    ];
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
