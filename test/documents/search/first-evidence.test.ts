import fc from "fast-check";
import { expect, test } from "vitest";
import { budgetsFor, tokensOf } from "../../../documents/search/evidence-budget.ts";
import { firstEvidence } from "../../../documents/search/first-evidence.ts";
import { Library } from "../../../documents/search/library.ts";
import { searchTool } from "../../../tools/search-tool.ts";

const file = (name, ...texts) => ({
  name,
  pages: texts.length,
  unreadPages: [],
  passages: texts.map((text, at) => ({ source: `${name}, page ${at + 1}`, text })),
});
const shelf = (document, more = {}) => ({
  ...document,
  documents: [document],
  isShared: true,
  leftOutBy: [],
  alwaysRead: [],
  ...more,
});
const libraryOf = (...wordings) => new Library([shelf(file("terms.pdf", ...wordings))]);
const texts = (passages) => passages.map(({ text }) => text);

const CLAUSE = "Water that escapes from a frozen pipe is covered.";
const DEADLINE = "Give notice within thirty days.";
const general = Array.from({ length: 200 }, (_, at) => `Rule ${at}: we review each claim form and invoice total.`);
const policy = file("policy.pdf", ...general, CLAUSE, DEADLINE);
const library = new Library([shelf(policy)]);
const claim = [
  file("form.pdf", "Claim form. Please review."),
  file("invoice.pdf", "Invoice total: $900."),
  file("letter.pdf", "I await your review of my claim."),
  file("report.pdf", "Visited on Monday.", "A pipe froze and water ruined the floor."),
];
const gather = (given) =>
  firstEvidence({
    library,
    attachments: [],
    request: "Review this claim",
    earlierRequests: [],
    window: 1000,
    ...given,
  });

test("a library that fits goes in whole and in order, and leaves nothing to search for", async () => {
  expect(await gather({ window: 200_000 })).toMatchObject({ shared: policy.passages, notices: [], hasMore: false });
});

test("a longer one fills its budget, best first, and a person gets only five passages", async () => {
  const request = "Is my claim for a frozen pipe covered?";
  const { shared, hasMore } = await gather({ request, window: 8192 });
  expect([shared[0].text, hasMore]).toEqual([CLAUSE, true]);
  expect(2048 - tokensOf(shared)).toBeGreaterThanOrEqual(0);
  expect(2048 - tokensOf(shared)).toBeLessThan(50);
  expect((await gather({ request, window: null })).shared).toHaveLength(5);
});

test("a specialist's own documents give their best two passages when the shared ones leave no room", async () => {
  const wording = file("policy.pdf", "word ".repeat(180));
  const guide = file("guide.pdf", "Be brief.", "Claims are urgent.", "Review it twice.", "A claim needs review.");
  const both = new Library([shelf(wording), shelf(guide, { isShared: false })]);
  const { shared, own } = await gather({ library: both });
  expect(shared).toEqual(wording.passages);
  expect(texts(own)).toEqual(["A claim needs review.", expect.stringMatching(/urgent|twice/)]);
  expect((await gather({ library: both, window: 8192 })).own).toEqual(guide.passages);
});

test("search terms find a clause for a request in another language, and without them the reader is told", async () => {
  const request = "수도관이 얼어서 터졌습니다.";
  const translated = await gather({ request, searchTerms: "frozen pipe" });
  expect([texts(translated.shared), translated.notices]).toEqual([[CLAUSE], []]);
  for (const other of [request, "水道管が凍って破裂しました。", "水管冻裂了", "Труба лопнула"]) {
    expect((await gather({ request: other, window: null })).notices).toMatchObject([{ kind: "other_language" }]);
  }
  expect((await gather({ request, window: 200_000 })).notices).toEqual([]);
  expect(
    (await gather({ library: libraryOf("免責金額は三万円です。"), request: "保険料", window: null })).notices,
  ).toEqual([]);
});

test.each([
  "12월 3일에 홍수, 150만 원",
  "2026年12月3日、１５０万円",
  "On March 3, 2026, for $150",
  "3rd of Dec 2026, 150 dollars",
  "2026-12-03, 12/3/2026, EUR 150",
])("the dates and sums of %j find nothing", async (request) => {
  expect((await gather({ request, searchTerms: request, window: null })).shared).toEqual([]);
});

test.each([
  ["What does rule 150 say?", general[150]],
  ["제150조", general[150]],
  ["See 7.2, of March 3", "7.2 Limits"],
  ["Was invoice 4471 paid?", "4471,2026-01-09,250"],
  ["Was INV-2026-03-05 paid?", "INV-2026-03-05"],
])("%j finds its number", async (request, text) => {
  const { shared } = await gather({
    library: libraryOf(...general, "7.2 Limits", "INV-2026-03-05", "4471,2026-01-09,250"),
    request,
  });
  expect(shared[0].text).toBe(text);
});

test("an attached record is found by its exact date", async () => {
  const diary = file("diary.csv", ...general, "2026-03-05,plumber", "2026-05-03,roofer");
  const { attached } = await gather({ attachments: [diary], request: "Who came on 2026-05-03?" });
  expect(attached[0].text).toBe("2026-05-03,roofer");
});

test("sections that are always read come beside the best passage, as far as the window allows", async () => {
  const always = (count) => new Library([shelf(policy, { alwaysRead: policy.passages.slice(0, count) })]);
  const request = "A frozen pipe";
  expect(texts((await gather({ library: always(2), request })).shared)).toEqual([CLAUSE, ...general.slice(0, 2)]);
  const { shared } = await gather({ library: always(200), request });
  expect(texts(shared.slice(0, 2))).toEqual([CLAUSE, general[0]]);
  expect(tokensOf(shared)).toBeLessThanOrEqual(700);
});

test("a fact keeps a document from the first evidence and from the tool", async () => {
  const ours = new Library([shelf(policy, { leftOutBy: ["ownPolicy"], alwaysRead: policy.passages })]);
  const search = async (facts) => texts(await searchTool(ours).run({ query: "pipes" }, { attachments: claim, facts }));
  const report = "A pipe froze and water ruined the floor.";
  expect(await search({ ownPolicy: false })).toEqual([CLAUSE, report]);
  expect(await search({ ownPolicy: true })).toEqual([report]);
  expect(await gather({ library: ours, facts: { ownPolicy: true } })).toMatchObject({ shared: [], hasMore: false });
});

test("a vague request with four files gives the loss and the clause", async () => {
  const { attached, shared, notices } = await gather({ attachments: claim, window: 1600 });
  expect(attached).toEqual(claim.flatMap(({ passages }) => passages));
  expect(texts(shared)).toContain(CLAUSE);
  expect(notices).toEqual([]);
});

test("short files go in whole, and find their clause in a long one", async () => {
  const { attached, notices } = await gather({ library: undefined, attachments: [policy, ...claim], window: 2000 });
  expect(texts(attached)).toContain(CLAUSE);
  expect(notices).toMatchObject([{ kind: "dropped_evidence", params: { files: ["policy.pdf"] } }]);
});

test("a long file gives its best passage first, and leaves room for the library", async () => {
  const diary = file("diary.pdf", ...Array(300).fill("Nothing happened."), "The pipe split at night.");
  const { attached, shared } = await gather({ attachments: [diary], request: "When did the pipe split?" });
  expect(attached[0].source).toBe("diary.pdf, page 301");
  expect(texts(shared)).toContain(CLAUSE);
});

test("a follow-up finds its own passage and that of the case", async () => {
  const { shared } = await gather({ request: "And the notice?", earlierRequests: ["My pipe was frozen."] });
  expect(texts(shared)).toEqual([DEADLINE, CLAUSE]);
});

test("a second subject gets a passage, although many match the first better", async () => {
  const limit = "We pay at most $700 for stamps, coins and violins.";
  const storms = Array.from({ length: 8 }, (_, at) => `Rule ${at}: report storm damage to a roof or window at once.`);
  const terms = libraryOf(...general, ...storms, limit);
  const account = "A storm did damage to the roof and a window, and rain soaked a violin. They report it a week later.";
  expect(texts(await terms.search(account, 5))).not.toContain(limit);
  for (const given of [{ request: account }, { request: "Well?", attachments: [file("letter.pdf", account)] }]) {
    expect(texts((await gather({ library: terms, window: null, ...given })).shared)).toContain(limit);
  }
});

test("a Japanese question's subject outweighs its grammar", async () => {
  const answer = "免責金額は三万円とする。";
  const terms = libraryOf(...general, "受付は何時からですか。", answer);
  expect(texts(await terms.search("免責金額は何円からですか", 1))).toEqual([answer]);
});

test("specialists get the same shared and attached passages, within the budget, and cut files are named", async () => {
  const guided = new Library([shelf(policy), shelf(file("guide.pdf", ...general), { isShared: false })]);
  const windows = fc.integer({ min: 2000, max: 30_000 });
  await fc.assert(
    fc.asyncProperty(fc.subarray([policy, ...claim]), windows, fc.nat(9000), async (attachments, window, room) => {
      const { shared, attached, own, notices } = await gather({ library: guided, attachments, window, room });
      expect(await gather({ attachments, window })).toMatchObject({ shared, attached });
      expect(tokensOf([...shared, ...attached])).toBeLessThanOrEqual(budgetsFor(window).all);
      expect(tokensOf(own)).toBeLessThanOrEqual(Math.max(0, room - tokensOf([...shared, ...attached])));
      expect(new Set(attached).size).toBe(attached.length);
      for (const { name, passages } of attachments) {
        const given = passages.filter((passage) => attached.includes(passage)).length;
        expect(notices[0]?.params.files.includes(name) ?? false).toBe(given < passages.length);
        expect(given).toBeGreaterThan(0);
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});
