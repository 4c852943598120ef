import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { attach, button, driveConsole, eventually, savedBy, textOf } from "./drive-console.ts";
import { teamFiles } from "./start-plenum.ts";

const SHEET =
  "번호,내용,첨부\n1,배관이 터졌습니다,001\n2,지붕이 샙니다,002\n3,창문이 깨졌습니다,404\n4,문이 부서졌습니다,\n";
const SETTINGS = "stances: [pay, deny]\ndecision: true\n";

const app = driveConsole({
  files: {
    ...teamFiles("month", ["ann"], SETTINGS),
    ...teamFiles("later", ["ann"]),
    ...teamFiles("judged", ["ann", "bob"], SETTINGS),
    ...teamFiles("reloaded", ["ann"]),
    "4月/請求.csv": "request,files\nFirst row,\nSecond row,見積書.txt\n",
    "4月/見積書.txt": "The estimate is $900.",
    "3월/청구.csv": SHEET,
    "3월/001/견적서.txt": "The estimate is $400.",
    "3월/001/items.csv": "item,cost\npipe,400\n",
    "3월/002/사진 설명.txt": "The roof has a hole.",
  },
});

const progressOf = (page) => textOf(page.getByRole("region", { name: "Progress" }).getByRole("status"));
const casesOf = async (team) => (await app.api(`cases?team=${team}`)).cases;

async function savedRows(page, menu: string) {
  const { name, bytes } = await savedBy(page, async () => {
    await button(page, menu).click();
    await button(page, "CSV file").click();
  });
  return {
    name,
    rows: parse(bytes, { bom: true })
      .slice(1)
      .map((cells) => cells.join("|")),
  };
}

test("a folder becomes cases past a bad row and a lost reply, and the mended sheet adds only what was left", async () => {
  const page = await app.open("/batch");
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("month");
  await page.locator("input[webkitdirectory]").setInputFiles(join(app.folder, "3월"));
  await page.getByLabel("내용").selectOption("Request");
  await page.getByLabel("첨부").selectOption("Files or folder");
  await textOf(page.locator(".bad-rows")).toMatch(/^Row 4\s.*404/s);
  expect(await casesOf("month")).toEqual([]);

  await page.route("**/api/batch/rows", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const release = app.model.hold();
  await button(page, "Start 3 cases").click();
  await page.getByRole("link", { name: "Teams" }).click();
  await eventually(() => casesOf("month")).toHaveLength(3);
  await page.getByRole("link", { name: "Batch" }).click();
  await progressOf(page).toBe("0 of 3 finished 3 in progress");
  release();
  await progressOf(page).toMatch(/^3 of 3 finished\s*$/);
  const first = await app.api(`cases/${(await casesOf("month")).at(-1).id}`);
  expect(first.turns[0].attachments.map(({ name }) => name.split("/").at(-1)).sort()).toEqual([
    "items.csv",
    "견적서.txt",
  ]);

  writeFileSync(join(app.folder, "3월/청구.csv"), SHEET.replace("404", "002"));
  const results = await savedRows(page, "Save the results");
  expect(results.name).toBe("청구 results.csv");
  expect(results.rows).toHaveLength(4);
  expect(results.rows[0]).toContain(first.id);
  expect(results.rows[2]).toContain("404");

  // A reload keeps the batch, with the sheet as it was sent.
  await page.reload();
  await progressOf(page).toMatch(/^3 of 3 finished\s*$/);
  expect((await savedRows(page, "Save the results")).rows).toEqual(results.rows);

  // The corrected sheet's columns are read as they were.
  await button(page, "Start another batch").click();
  await page.reload();
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("month");
  await page.locator("input[webkitdirectory]").setInputFiles(join(app.folder, "3월"));
  await button(page, "Start 4 cases").click();
  await progressOf(page).toMatch(/^4 of 4 finished/);
  expect(await page.locator(".batch-rows").getByText("Sent before").count()).toBe(3);
  expect(await casesOf("month")).toHaveLength(4);

  await page.getByLabel("Search cases").fill("지붕이");
  await eventually(() => page.locator(".cases li").count()).toBe(1);
  expect((await savedRows(page, "Export this list")).rows).toEqual([expect.stringContaining("지붕이 샙니다")]);
});

test("sending waits out a full queue, can be stopped, and goes on from where it was", async () => {
  const page = await app.open("/batch");
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("later");
  await attach(page, {
    name: "two.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("request\nFirst row\nSecond row\n"),
  });
  let isFull = true;
  const firstRows = [];
  await page.route("**/api/batch/rows", (route) => {
    const isFirst = route.request().postData().includes("First row");
    if (isFirst) firstRows.push(route);
    return isFull && !isFirst
      ? route.fulfill({ status: 429, json: { error: { code: "busy", message: "Full." } } })
      : route.continue();
  });
  await button(page, "Start 2 cases").click();
  await page.getByText("The queue is full.").waitFor();
  await button(page, "Stop sending").click();
  await progressOf(page).toBe("1 of 2 finished 1 not sent yet");
  isFull = false;
  await button(page, "Send the rest").click();
  await progressOf(page).toMatch(/^2 of 2 finished/);
  expect((await casesOf("later")).map(({ title }) => title)).toEqual(["Second row", "First row"]);
  expect(firstRows).toHaveLength(1);
});

test("a reload in the middle of sending keeps the batch, and asks for the folder to send the rest", async () => {
  const page = await app.open("/batch");
  page.on("dialog", (dialog) => dialog.accept());
  const chooseFolder = () => page.locator("input[webkitdirectory]").setInputFiles(join(app.folder, "4月"));
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("reloaded");
  await chooseFolder();
  let rowsSent = 0;
  await page.route("**/api/batch/rows", (route) => (rowsSent++ ? route.abort() : route.continue()));
  await button(page, "Start 2 cases").click();
  await page.getByText("Plenum is not answering.").waitFor();

  await page.reload();
  await page.unrouteAll();
  await progressOf(page).toBe("1 of 2 finished 1 not sent yet");
  await page.getByText("Choose the same folder to go on.").waitFor();
  await chooseFolder();
  await progressOf(page).toMatch(/^2 of 2 finished/);
  const [second, ...others] = await casesOf("reloaded");
  expect(others).toHaveLength(1);
  expect((await app.api(`cases/${second.id}`)).turns[0].attachments).toMatchObject([{ name: "見積書.txt" }]);
});

test("a CSV from Korean Excel is read once its encoding is chosen", async () => {
  const page = await app.open("/batch");
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("month");
  const buffer = Buffer.concat([Buffer.from("request\r\n"), Buffer.from("b4a9bcf6", "hex")]);
  await attach(page, { name: "old.csv", mimeType: "text/csv", buffer });
  await page.getByText("If Excel saved this file as CSV").waitFor();
  await page.getByLabel("Text encoding").selectOption("euc-kr");
  await textOf(page.locator(".batch-rows .case-title")).toBe("누수");
});

test("the report sets recommendations against decisions, and each number opens its cases", async () => {
  // The scripted model always takes the first stance, which is "pay".
  for (const [title, verdict] of [
    ["Paid one", "pay"],
    ["Paid two", "pay"],
    ["Paid three", "pay"],
    ["Refused", "deny"],
  ]) {
    const { id } = await app.api("cases", { team: "judged", request: title });
    await app.paused(id);
    await app.api(`cases/${id}/decision`, { verdict, note: `Note on ${title}` });
  }
  const page = await app.open("/report");
  await page.getByRole("combobox", { name: "Team", exact: true }).selectOption("judged");
  await textOf(page.locator(".headline").first()).toMatch(
    /Agreement\s+75%\s+3 of 4\s+Likely between 30\.1% and 95\.4%/,
  );
  await textOf(page.locator(".months")).toMatch(/^75%.*3 of 4$/s);
  await textOf(page.locator(".bars")).toMatch(/Ann\s+3 of 4 75%\s+Bob\s+3 of 4 75%/);
  expect(await page.locator(".confusion tbody td").allInnerTexts()).toEqual(["3", "1", "0", "0"]);

  const { bytes } = await savedBy(page, () => button(page, "Export as scenarios").click());
  const scenarios = await Promise.all(
    (await JSZip.loadAsync(bytes)).file(/\.ya?ml$/).map((file) => file.async("text")),
  );
  expect(scenarios.join()).toMatch(/Refused/);

  await page.getByTitle("Recommended: Pay · Decided: Deny").click();
  await textOf(page.getByRole("dialog")).toMatch(/Overruled 1 case.*Refused.*Note on Refused/s);
  await page.getByRole("dialog").getByRole("link", { name: "Refused" }).click();
  await textOf(page.locator("h1")).toBe("Refused");
  await page.goBack();
  expect(await page.getByRole("combobox", { name: "Team", exact: true }).inputValue()).toBe("judged");
  await page.getByLabel("Decided until").fill("2001-01-01");
  await page.getByText("No decided case matches.").waitFor();
});
