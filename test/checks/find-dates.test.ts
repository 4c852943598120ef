import { expect, test } from "vitest";
import { findDates } from "../../checks/find-dates.ts";

const read = async (text) => (await findDates(text, "2026-07-10")).map(({ days }) => days.join(" or ")).join(", ");

test.each([
  ["on March 3, 2026", "2026-03-03"],
  ["the 3rd of March 2026, then 4 Apr 2026", "2026-03-03, 2026-04-04"],
  ["2026-03-04 and 2026/03/05", "2026-03-04, 2026-03-05"],
  ["25/03/2026 and 03/26/2026 and 04/04/2026", "2026-03-25, 2026-03-26, 2026-04-04"],
  ["03/04/2026", "2026-03-04 or 2026-04-03"],
  ["on 03.04.2026", "2026-03-04 or 2026-04-03"],
  ["on 03-04-2026", "2026-03-04 or 2026-04-03"],
  ["January 1, 2026 to January 1, 2027", "2026-01-01, 2027-01-01"],
  ["on November 20", "2025-11-20"],
  ["on December 28, 2023, and again on January 4", "2023-12-28, 2024-01-04"],
  ["yesterday, not 3 days ago", "2026-07-09, 2026-07-07"],
  ["２０２６年３月４日と令和8年4月1日、昨日", "2026-03-04, 2026-04-01, 2026-07-09"],
  ["2026년 3월 4일에, 5월 6일에, 2026. 6. 7. 그리고 어제", "2026-03-04, 2026-05-06, 2026-06-07, 2026-07-09"],
  ["today: within 60 days, for two weeks, in March 2026, on Monday, a 1/2 inch pipe", "2026-07-10"],
  ["It was stolen on 5 May 11.30pm", "2026-05-05"],
  ["On 5 May 12,000 litres leaked", "2026-05-05"],
  ["On 5 May, 12 windows broke", "2026-05-05"],
  ["The loss was on 5 May 24. We heard later", "2024-05-05"],
  ["On May 5, 12 windows broke, so we called the 24/7 line", "2026-05-05"],
  ["on 25/03", "2026-03-25"],
  ["February 30, 2026", ""],
  ["2026년 2월 30일", ""],
])("%s is %j", async (text, days) => expect(await read(text)).toBe(days));

test("it says what it assumed", async () => {
  expect(await findDates("It broke on ３月４日, or yesterday.", "2026-07-10")).toEqual([
    { days: ["2026-03-04"], text: "３月４日", index: 12, relative: false, yearAssumed: true },
    { days: ["2026-07-09"], text: "yesterday", index: 21, relative: true, yearAssumed: false },
  ]);
});

test("a date is found at the end of a long text", async () => {
  expect(await read(`${"word 12 ".repeat(25_000)}on March 3, 2026`)).toBe("2026-03-03");
});
