// Typed text and chosen files are never lost, and an action happens once.
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attach, axeFaults, button, driveConsole, eventually, statusOf, textFile, textOf } from "./drive-console.ts";
import { teamFiles } from "./start-plenum.ts";

const app = driveConsole({
  files: {
    ...teamFiles("panel", ["ann", "bob"], "decision: true\nexamples: [The first example, The second example]\n"),
    ...teamFiles("edited", ["cat", "dan", "eve"]),
    ...teamFiles("fragile", ["fay"]),
  },
});

const isWrite = (route) => route.request().method() !== "GET";

/** Every write reaches the server, and its reply is lost until the returned function is called. */
async function cutReplies(page) {
  let cutting = true;
  await page.route("**/api/**", async (route) => {
    if (!cutting || !isWrite(route)) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  return () => {
    cutting = false;
  };
}

/** Holds the next write back, before it reaches the server, until the returned function is called. */
async function delayWrite(page) {
  let release: (value?: unknown) => void;
  let writes = 0;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/api/**", async (route) => {
    if (isWrite(route) && writes++ === 0) await released;
    await route.fallback();
  });
  return () => release();
}

async function newCase(request: string) {
  const page = await app.open();
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("radio", { name: /^Panel/ }).check();
  await page.getByLabel("Request").fill(request);
  return page;
}

async function awaitingCase() {
  const { id } = await app.api("cases", { team: "panel", request: "Decide me" });
  const page = await app.open(`/cases/${id}`);
  await statusOf(page).toBe("Awaiting decision");
  return Object.assign(page, { id });
}

const casesWith = async (word: string) => (await app.api(`cases?q=${word}`)).cases;
const typedIn = (field) => eventually(() => field.inputValue());

test("a new case whose reply is lost opens once, also when it is sent again after a reload", async () => {
  const page = await newCase("An okapi");
  const mend = await cutReplies(page);
  await button(page, "Ask").click();
  await textOf(page.getByRole("alert")).toContain("not known whether this arrived");
  await page.reload();
  mend();
  await typedIn(page.getByLabel("Request")).toBe("An okapi");
  await button(page, "Ask").click();
  await statusOf(page).toBe("Awaiting decision");
  expect(await casesWith("okapi")).toHaveLength(1);
});

test("a request that is changed after a lost reply is not sent as a second case unawares", async () => {
  const page = await newCase("A tapir");
  const mend = await cutReplies(page);
  await button(page, "Ask").click();
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Request").fill("A tapir, and more");
  mend();
  await button(page, "Ask").click();
  await textOf(page.getByRole("alert")).toContain("An earlier try got no answer");
  expect(await casesWith("tapir")).toHaveLength(1);
  await typedIn(page.getByLabel("Request")).toBe("A tapir, and more");
});

test("a decision and a follow-up whose replies are lost happen once, and are not called unsent", async () => {
  const page = await awaitingCase();
  await page.getByRole("radio", { name: "Approve" }).check();
  await page.getByLabel("Amount").fill("10600.5");
  await page.getByLabel("Note").fill("Mine.");
  for (const [name, status] of [
    ["Record the decision", "Done"],
    ["Send", "Awaiting decision"],
  ]) {
    if (name === "Send") await page.getByLabel("Follow-up").fill("Once more");
    const mend = await cutReplies(page);
    await button(page, name).click();
    await statusOf(page).toBe(status);
    await textOf(page.getByRole("alert")).toContain("not known whether this arrived");
    mend();
    await page.getByRole("alert").waitFor({ state: "detached" });
  }
  const { turns } = await app.api(`cases/${page.id}`);
  expect(turns).toMatchObject([
    { decision: { verdict: "approve", amount: 10600.5, note: "Mine." } },
    { decision: null },
  ]);
  await typedIn(page.getByLabel("Follow-up")).toBe("");
});

test("a request keeps its words, files and choices through examples, other pages and a reload", async () => {
  const page = await newCase("My own words");
  await page.getByRole("switch", { name: "Peer review" }).check();
  await page.getByRole("checkbox", { name: "Bob" }).check();
  await attach(page, textFile("form.txt", "A form."));
  await button(page, "The first example").click();
  await button(page, "The second example").click();
  await page.getByRole("link", { name: "Teams" }).click();
  await button(page, "1 unsent draft").click();
  await textOf(page.getByRole("dialog")).toMatch(/My own words/);
  expect(await axeFaults(page)).toEqual([]);
  await page.getByRole("link", { name: "A new case" }).click();
  await page.reload();

  await typedIn(page.getByLabel("Request")).toBe("My own words\n\nThe second example");
  await button(page, "Ask").click();
  await textOf(page.getByRole("alert")).toMatch(/Attach again.*form\.txt/);
  await attach(page, textFile("form.txt", "A form."));
  await button(page, "Ask").click();
  await statusOf(page).toBe("Awaiting decision");
  const { turns } = await app.api(`cases/${page.url().split("/").at(-1)}`);
  expect(turns).toMatchObject([{ attachments: [{ name: "form.txt" }], options: { review: true, only: ["bob"] } }]);
});

test("a slow send locks its files, and leaves a person who has moved on where they are", async () => {
  const page = await newCase("A slow loris");
  await attach(page, textFile("form.txt", "A form."));
  const release = await delayWrite(page);
  await button(page, "Ask").click();
  await page.getByLabel("Request").press("Enter");
  await page.getByRole("progressbar").waitFor();
  expect(await button(page, "Remove form.txt").isDisabled()).toBe(true);
  expect(await button(page, "Attach").isDisabled()).toBe(true);

  await page.goto(`${app.url}/#/new-team`);
  await page.getByLabel("Prompt").fill("Typed meanwhile");
  await page.getByLabel("Start from").selectOption("panel");
  await page.getByLabel("Start from").selectOption("");
  release();
  await button(page, "1 unsent draft").waitFor({ state: "detached" });
  expect(await casesWith("loris")).toHaveLength(1);
  expect(page.url()).toMatch(/new-team$/);
  await page.getByRole("link", { name: "Go back" }).click();
  await page.goBack();
  await typedIn(page.getByLabel("Prompt")).toBe("Typed meanwhile");
});

test("a colleague who decides, follows up and deletes in between takes nobody's words", async () => {
  const page = await awaitingCase();
  await page.getByRole("radio", { name: "Approve" }).check();
  const release = await delayWrite(page);
  await button(page, "Record the decision").click();
  await app.api(`cases/${page.id}/decision`, { verdict: "reject" });
  await statusOf(page).toBe("Done");
  release();
  await textOf(page.locator("main").getByRole("alert")).toMatch(/has decided: Reject.*Verdict: approve/s);
  await button(page, "Discard").click();

  await app.api(`cases/${page.id}/turns`, { request: "The second turn" });
  await page.getByLabel("Note").fill("For the second turn");
  await page.getByLabel("Follow-up").fill("My question");
  await app.api(`cases/${page.id}/turns`, { request: "The third turn" });
  await page.getByRole("article", { name: "Turn 3" }).waitFor();
  await typedIn(page.getByLabel("Note")).toBe("");
  await typedIn(page.getByLabel("Follow-up")).toBe("My question");
  await textOf(page.getByRole("alert")).toContain("For the second turn");
  expect(await axeFaults(page)).toEqual([]);

  await app.api(`cases/${page.id}`, undefined, "DELETE");
  await textOf(page.locator("main")).toMatch(/no such case.*For the second turn.*My question/s);
});

test("a save keeps what is typed after it, survives a lost reply, and minds only its own fields", async () => {
  const page = await app.open("/teams/edited/roles/cat");
  const prompt = page.getByLabel("Prompt");
  const savedPrompt = () => eventually(async () => (await app.api("teams/edited")).specialists[0].prompt);
  await prompt.fill("First.");
  const release = await delayWrite(page);
  await button(page, "Save").click();
  await prompt.fill("First. Second.");
  writeFileSync(join(app.folder, "teams/edited/dan.md"), "---\ndescription: Changed.\n---\nYou are dan.\n");
  writeFileSync(join(app.folder, "teams/edited/cat.md"), "---\ndescription: Theirs.\n---\nYou are cat.\n");
  release();
  await page.getByText("Unsaved changes").waitFor();
  await savedPrompt().toBe("First.");
  await typedIn(prompt).toBe("First. Second.");
  await typedIn(page.getByLabel("Description")).toBe("Theirs.");

  const mend = await cutReplies(page);
  await button(page, "Save").click();
  await savedPrompt().toBe("First. Second.");
  mend();
  await page.getByText("Saved. It applies").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("an upload goes on beside a save, and its failure follows the person to another specialist", async () => {
  const page = await app.open("/teams/edited/roles/dan");
  let release = await delayWrite(page);
  await page.getByLabel("Prompt").fill("Saved meanwhile.");
  await attach(page, textFile("rules.txt", "The rules."));
  await button(page, "Save").click();
  await page.getByText("Saved. It applies").waitFor();
  release();
  await page.getByLabel("Try a search").waitFor();

  release = await delayWrite(page);
  await attach(page, textFile("broken.pdf", "Not a PDF"));
  await page.getByRole("link", { name: "Eve" }).click();
  await page.getByLabel("Prompt").fill("For a role that goes.");
  release();
  await textOf(page.getByRole("alert")).toMatch(/upload for Dan.*broken\.pdf/s);
  await button(page, "Dismiss").click();

  const { version } = await app.api("teams/edited");
  await app.api(`teams/edited/specialists/eve?version=${version}`, undefined, "DELETE");
  await button(page, "Save").click();
  await textOf(page.locator("main")).toMatch(/no such specialist.*For a role that goes\./s);
});

test("a request does not go to another team when its own breaks", async () => {
  const page = await newCase("Only for the fragile team");
  await page.getByRole("radio", { name: /^Fragile/ }).check();
  const folder = join(app.folder, "teams/fragile");
  renameSync(join(folder, "team.yaml"), join(folder, "team.yml"));
  await page.reload();
  await page.getByText("The team “fragile” does not load").waitFor();
  await typedIn(page.getByLabel("Request")).toBe("Only for the fragile team");
  expect(await button(page, "Ask").isDisabled()).toBe(true);
  expect(await page.getByRole("radio", { checked: true }).count()).toBe(0);
});
