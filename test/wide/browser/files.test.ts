import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attach, axeFaults, button, driveConsole, eventually, opinion, statusOf, textOf } from "./drive-console.ts";
import { teamFiles } from "./start-plenum.ts";

const app = driveConsole({ files: teamFiles("panel", ["ann"]) });

async function newCase() {
  const page = await app.open();
  await page.getByRole("radio", { name: /^Panel/ }).check();
  await page.getByLabel("Request").fill("What do the files say?");
  return page;
}

/** The browser makes the PDF or the picture. */
async function printed(name: string, html: string) {
  const page = await app.open("/", { viewport: { width: 900, height: 300 } });
  await page.goto("about:blank");
  await page.setContent(`<body style="font: 36px sans-serif">${html}`);
  const buffer = name.endsWith(".pdf") ? await page.pdf() : await page.screenshot();
  return { name, mimeType: "application/octet-stream", buffer };
}

/** Whether the original in the open sheet has been drawn, with something dark on it. */
const hasInk = (sheet) =>
  sheet.locator("canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((value, at) => at % 4 === 0 && value < 80 && data[at + 3] === 255);
  });

test("a citation shows its own characters and its original, and what was not read is listed", async () => {
  app.model.answer = ({ prompt }) => `The files say ${[...new Set(prompt.match(/^\[e\d+\]/gm))].join(" ")}.`;
  const files = [
    await printed("invoice.pdf", '<p>The cover sheet.<p style="break-before: page">Boards 12*30*4 less - $600'),
    await printed("receipt.png", "<p>Hardware store receipt<p>Total paid 84.50"),
    await printed("hall.png", ""),
    { name: "broken.docx", mimeType: "text/plain", buffer: Buffer.from("Not a document") },
  ];
  const page = await newCase();
  await attach(page, ...files);
  await button(page, "Ask").click();
  await page.getByText(/^Reading (receipt|hall)\.png/).waitFor();
  await page.locator(".case-header").waitFor({ timeout: 120_000 });
  await statusOf(page).toBe("Done");
  await textOf(page.locator(".request")).toMatch(/hall\.png\s+Not read\s+broken\.docx\s+Not read/);

  const sheet = page.getByRole("dialog");
  await opinion(page, "Ann")
    .getByRole("button", { name: /invoice\.pdf.*2/ })
    .click();
  await textOf(sheet).toMatch(/Boards 12\*30\*4 less - \$600.*Page 2 of the original/s);
  await eventually(() => hasInk(sheet)).toBe(true);
  await button(sheet, "Close").click();

  await opinion(page, "Ann")
    .getByRole("button", { name: /receipt\.png/ })
    .click();
  await textOf(sheet).toMatch(/Read by OCR.*84\.50/s);
  await eventually(() => hasInk(sheet)).toBe(true);
  expect(await axeFaults(page)).toEqual([]);
});

test("a folder is attached without its litter, and a CSV is read in the encoding that is named", async () => {
  const folder = join(app.folder, "claim");
  mkdirSync(join(folder, "lists"), { recursive: true });
  writeFileSync(join(folder, ".DS_Store"), "Litter");
  writeFileSync(join(folder, "lists/contents.csv"), Buffer.from("Item,Price\nCafé table,120\n", "latin1"));
  const page = await newCase();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await textOf(page.getByLabel("Files to attach")).toBe("claim/lists/contents.csv");
  await button(page, "Ask").click();
  await textOf(page.getByRole("alert")).toContain("encoding");
  await page.getByLabel("Text encoding").selectOption("windows-1252");
  expect(await page.getByRole("alert").count()).toBe(0);
  await button(page, "Ask").click();
  await statusOf(page).toBe("Done");
  await opinion(page, "Ann").locator(".citation").click();
  await textOf(page.getByRole("dialog")).toMatch(/lists\/contents\.csv.*Café table/s);
});
