import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DESK, proposeTicket, SUPPORT_TEAM, TOKENS } from "./desk-script.ts";
import {
  button,
  chooseFromMenu,
  drawnGraph,
  driveConsole,
  eventually,
  signIn,
  statusOf,
  textOf,
} from "./drive-console.ts";
import { teamFiles } from "./start-plenum.ts";

const app = driveConsole({ ...DESK, files: { ...SUPPORT_TEAM, ...teamFiles("panel", ["ann"], "decision: true\n") } });

async function openAs(name, route = "/") {
  const page = await app.open(route);
  await signIn(page, TOKENS[name]);
  return page;
}

const listed = (page) => eventually(() => page.locator(".cases .case-title").allInnerTexts());
const tickets = () => readFileSync(join(app.folder, "tickets.txt"), "utf8").split("\n").filter(Boolean);

async function assign(page, name: string) {
  await page.locator(".assignee").click();
  await page.getByRole("combobox", { name: "Assignee", exact: true }).selectOption(name);
  await button(page.getByRole("dialog"), "Assign").click();
}

test("a lead assigns a case, its assignee decides and hands it on, and the history says who did what", async () => {
  const { id } = await app.api("cases", { team: "panel", request: "A burst pipe" });
  const omar = await openAs("omar", `/cases/${id}`);
  await textOf(omar.locator(".missing")).toContain("someone else's");
  await omar.getByRole("link", { name: "Start a new case" }).click();
  await omar.getByRole("radio", { name: /^Panel/ }).check();
  await omar.getByLabel("Request").fill("A case of Omar's");
  await button(omar, "Ask").click();
  await textOf(omar.locator(".case-heading")).toContain("by omar");
  await listed(omar).toEqual(["A case of Omar's"]);
  await statusOf(omar).toBe("Awaiting decision");
  expect(await omar.getByLabel("Filter by assignee").count()).toBe(0);
  await eventually(async () => (await drawnGraph(omar)).states.summarize).toBe("done");

  const mina = await openAs("mina", `/cases/${id}`);
  await listed(mina).toEqual(["A case of Omar's", "A burst pipe"]);
  await button(mina, "Mine").click();
  await listed(mina).toEqual(["A burst pipe"]);
  await assign(mina, "omar");
  await textOf(mina.locator(".assignee")).toContain("Assignee: omar");
  await mina.getByLabel("Filter by assignee").selectOption("yuki");
  await listed(mina).toEqual([]);
  await mina.getByText("Who did what").click();

  await omar.getByRole("link", { name: /A burst pipe/ }).click();
  await omar.getByRole("radio", { name: "Approve" }).check();
  await button(omar, "Record the decision").click();
  await statusOf(omar).toBe("Done");
  await assign(omar, "yuki");
  await omar.getByRole("heading", { name: "Put a question to a team" }).waitFor();
  await listed(omar).toEqual(["A case of Omar's"]);

  await listed(mina).toEqual(["A burst pipe"]);
  await textOf(mina.locator(".entries")).toMatch(
    /omar\s+Assigned to yuki.*omar\s+Decided: Approve.*mina\s+Assigned to omar/s,
  );
  await chooseFromMenu(mina, "Delete");
  await button(mina, "Delete the case").click();
  await mina.getByRole("heading", { name: "Put a question to a team" }).waitFor();
  await mina.getByRole("link", { name: "History" }).click();
  await textOf(mina.locator(".entries > li").first()).toMatch(/mina\s+Deleted the case/);
});

test("anyone but a lead can read a team, and is offered no way to change one", async () => {
  const page = await openAs("yuki", "/teams/panel/roles/ann");
  await page.getByText("Only a lead can change a team.").waitFor();
  expect(await page.getByLabel("Prompt").inputValue()).toBe("You are ann.");
  expect(await page.getByLabel("Prompt").isDisabled()).toBe(true);
  expect(await page.locator("main").getByRole("button").allInnerTexts()).toEqual([]);
  expect(await page.getByRole("link", { name: /Add a specialist|History/ }).count()).toBe(0);
  await page.goto(`${app.url}/#/new-team`);
  await textOf(page.locator("h1")).toBe("This page is for leads");
});

test("a proposed action shows its exact arguments, and runs only once it is approved", async () => {
  const subject = "Refund *now* <b>2*3</b>";
  app.model.answer = proposeTicket(subject);
  const { id } = await app.api("cases", { team: "support", request: "Please refund me" });
  const page = await openAs("mina");
  await page.getByLabel("Filter by status").selectOption("Action to approve");
  await listed(page).toEqual(["Please refund me"]);
  await page.getByRole("link", { name: /Please refund me/ }).click();
  await button(page, "1 action to approve").click();
  const actions = page.getByRole("region", { name: "Proposed actions" }).getByRole("listitem");
  expect((await actions.locator("dd").allInnerTexts()).sort()).toEqual(["1234567", subject]);

  // A follow-up folds the first turn away, and its action still waits in sight.
  app.model.answer = proposeTicket("Flaky second ticket");
  await app.api(`cases/${id}/turns`, { request: "And another" });
  await button(page, "2 actions to approve").waitFor();
  await statusOf(page).toBe("Done");
  expect(tickets()).toEqual([]);
  await button(actions.first(), "Approve and run").dblclick();
  await textOf(actions.first()).toMatch(/Carried out.*Filed as T-17\..*Approved by mina/s);
  expect(tickets()).toEqual([subject]);

  await button(actions.last(), "Approve and run").click();
  await textOf(actions.last()).toMatch(/Failed.*timed out.*may have taken effect/s);
  await button(actions.last(), "Run it again").click();
  await textOf(actions.last()).toContain("Carried out");

  app.model.answer = proposeTicket("Never filed");
  await app.api(`cases/${id}/turns`, { request: "A third" });
  await button(page, "Reject").click();
  await textOf(actions.last()).toContain("Rejected by mina");
  expect(tickets()).toEqual([subject, "Flaky second ticket", "Flaky second ticket"]);
  await listed(page).toEqual([]);
});
