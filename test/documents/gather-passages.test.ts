import fc from "fast-check";
import { expect, test } from "vitest";
import { gatherPassages } from "../../documents/search/gather-passages.ts";
import { indexPassages, rankPassages } from "../../documents/search/passage-index.ts";
import { countTokens } from "../../model/count-tokens.ts";
import { searchTool } from "../../tools/search-tool.ts";

const file = (name, ...texts) => ({
  name,
  pages: texts.length,
  unreadPages: [],
  passages: texts.map((text, at) => ({ source: `${name}, page ${at + 1}`, text })),
});
const CLAUSE = "Water that escapes from a frozen pipe is covered.";
const DEADLINE = "Give notice within thirty days.";
const general = Array.from({ length: 200 }, (_, at) => `Rule ${at}: we review each claim form and invoice total.`);
const policy = file("policy.pdf", ...general, CLAUSE, DEADLINE);
const index = indexPassages(policy.passages);
const library = { documents: [], search: (...asked) => rankPassages(index, policy.passages, ...asked) };
const claim = [
  file("form.pdf", "Claim form. Please review."),
  file("invoice.pdf", "Invoice total: $900."),
  file("letter.pdf", "I await your review of my claim."),
  file("report.pdf", "Visited on Monday.", "A pipe froze and water ruined the floor."),
];
const gather = (given) =>
  gatherPassages({ library, attachments: [], request: "Review this claim", earlierRequests: [], room: 5000, ...given });
const texts = (passages) => passages.map(({ text }) => text);

test("the request alone finds five passages, best first", () => {
  const { found } = gather({ request: "Is my claim for a frozen pipe covered?" });
  expect(found).toHaveLength(5);
  expect(found[0].text).toBe(CLAUSE);
});

test("a vague request with four files gives the loss and the clause", () => {
  const { attached, found, leftOut } = gather({ attachments: claim });
  expect(new Set(attached)).toEqual(new Set(claim.flatMap(({ passages }) => passages)));
  expect(texts(found)).toContain(CLAUSE);
  expect(leftOut).toEqual([]);
});

test("short files go in whole, and find their clause in a long one", () => {
  const { attached, leftOut } = gather({ library: undefined, attachments: [policy, ...claim], room: 800 });
  expect(texts(attached)).toContain(CLAUSE);
  expect(leftOut).toEqual(["policy.pdf"]);
});

test("a long file gives its best passage first, and leaves room for the library", () => {
  const diary = file("diary.pdf", ...Array(300).fill("Nothing happened."), "The pipe split at night.");
  const { attached, found } = gather({ attachments: [diary], request: "When did the pipe split?", room: 400 });
  expect(attached[0].source).toBe("diary.pdf, page 301");
  expect(texts(found)).toContain(CLAUSE);
});

test("a follow-up finds its own passage and that of the case", () => {
  const { found } = gather({ request: "And the notice?", earlierRequests: ["My pipe was frozen."] });
  expect(texts(found)).toEqual([DEADLINE, CLAUSE]);
});

test("it keeps to the room, and names exactly the files that are not whole", () => {
  fc.assert(
    fc.property(fc.subarray([policy, ...claim]), fc.integer({ min: -10, max: 12_000 }), (attachments, room) => {
      const { attached, found, leftOut } = gather({ attachments, room });
      const tokens = countTokens([...attached, ...found].map(({ source, text }) => source + text).join(""));
      expect(tokens).toBeLessThanOrEqual(Math.max(0, room));
      expect(new Set(attached).size).toBe(attached.length);
      for (const { name, passages } of attachments) {
        const given = passages.filter((passage) => attached.includes(passage)).length;
        expect(leftOut.includes(name)).toBe(given < passages.length);
        if (room > 400) expect(given).toBeGreaterThan(0);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("the tool searches the library and the attachments", async () => {
  const search = async (own) => texts(await searchTool(own).run({ query: "pipes" }, { attachments: claim }));
  expect(await search(library)).toEqual([CLAUSE, "A pipe froze and water ruined the floor."]);
  expect(await search(undefined)).toEqual(["A pipe froze and water ruined the floor."]);
});

function libraryOf(...wordings) {
  const { passages } = file("terms.pdf", ...wordings);
  const own = indexPassages(passages);
  return { documents: [], search: (...asked) => rankPassages(own, passages, ...asked) };
}

test("a subject that the five best passages leave out gets a passage of its own", () => {
  const limit = "We pay at most $700 for stamps, coins and violins.";
  const storms = Array.from({ length: 8 }, (_, at) => `Rule ${at}: report storm damage to a roof or window at once.`);
  const terms = libraryOf(...general, ...storms, limit);
  const account =
    "A storm did damage to the roof and a window, and rain then soaked a violin upstairs. The owner was away and could report it only a week later.";
  expect(texts(terms.search(account, 5))).not.toContain(limit);
  expect(texts(gather({ library: terms, request: account }).found)).toContain(limit);
  expect(texts(gather({ library: terms, attachments: [file("letter.pdf", account)] }).found)).toContain(limit);
});

test("a Japanese question's subject outweighs its grammar", () => {
  const answer = "免責金額は三万円とする。";
  const terms = libraryOf(...general, "受付は何時からですか。", answer);
  expect(texts(terms.search("免責金額は何円からですか", 1))).toEqual([answer]);
});
