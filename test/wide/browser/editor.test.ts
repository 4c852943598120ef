import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  attach,
  axeFaults,
  button,
  drawnGraph,
  driveConsole,
  eventually,
  opinion,
  overflowOf,
  PHONE,
  statusOf,
  textFile,
  textOf,
} from "./drive-console.ts";
import { roleOf, teamFiles } from "./start-plenum.ts";

const app = driveConsole({ files: { ...teamFiles("panel", ["ann", "bob"]), ...teamFiles("shared", ["cat"]) } });
const inTeams = (path: string) => join(app.folder, "teams", path);
const read = (path: string) => readFileSync(inTeams(path), "utf8");

async function save(page) {
  await button(page, "Save").click();
  // The first save of a built-in team loads its copy's tools afresh, which is slow on a busy machine.
  await page.getByText("Saved. It applies").waitFor({ timeout: 120_000 });
}

async function expectDrawn(page, { nodes, edges }) {
  await eventually(() => drawnGraph(page)).toMatchObject({
    outOfView: [],
    nodes: nodes.map(({ id }) => id).sort(),
    edges: edges.map(({ source, target }) => `${source} ${target}`).sort(),
  });
}

test("the picture is the server's graph after adding a specialist and switching review; a past turn keeps its own", async () => {
  const before = (await app.api("teams/panel")).graph;
  const past = await app.api("cases", { team: "panel", request: "Before the edit" });
  const page = await app.open("/teams/panel");
  await expectDrawn(page, before);

  await page.getByRole("link", { name: "Add a specialist" }).click();
  await page.getByLabel("Name").fill("ann");
  await page.getByLabel("Description").fill("The third view.");
  await page.getByLabel("Prompt").fill("You are eve.");
  await page.getByLabel("Model").selectOption("other-model");
  await button(page, "Add the specialist").click();
  await textOf(page.getByRole("alert")).toContain('"ann" is taken');
  await page.getByLabel("Name").fill("Eve");
  await button(page, "Add the specialist").click();
  await page.getByRole("heading", { name: "Eve" }).waitFor();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("switch", { name: "Peer review" }).click();
  await page.getByLabel("Rounds of review").selectOption("3");
  await page.getByLabel("Stances").fill("sign\n\nrefuse\n");
  await save(page);

  const team = await app.api("teams/panel");
  expect(team).toMatchObject({ agents: ["ann", "bob", "eve"], review: true, rounds: 3, stances: ["sign", "refuse"] });
  expect(team.graph.edges).toContainEqual(
    expect.objectContaining({ source: "consult_eve_agent", target: "consult_ann_agent" }),
  );
  expect(read("panel/team.yaml")).toContain("# Keep this comment.");
  await expectDrawn(page, team.graph);
  expect(await axeFaults(page)).toEqual([]);

  for (const review of [true, false]) {
    await page.getByRole("link", { name: "New case" }).click();
    await page.getByRole("radio", { name: /^Panel/ }).check();
    await page.getByRole("switch", { name: "Peer review" }).setChecked(review);
    await page.getByLabel("Request").fill("After the edit");
    await button(page, "Ask").click();
    await statusOf(page).toBe("Done");
    await opinion(page, "Eve").waitFor();
    await expectDrawn(page, (await app.api(`teams/panel?review=${review}`)).graph);
  }
  expect(app.model.requests.find((request) => roleOf(request) === "eve")?.body.model).toBe("other-model");
  await page.goto(`${app.url}/#/cases/${past.id}`);
  await textOf(page.locator("h1")).toBe("Before the edit");
  await expectDrawn(page, before);

  // Its next turn has the new role, and the new setting.
  await page.getByRole("checkbox", { name: "Eve", exact: true }).waitFor();
  expect(await page.getByRole("switch", { name: "Peer review" }).isChecked()).toBe(true);
});

test("a stale edit gets a conflict, and loses nobody's words", async () => {
  const page = await app.open("/teams/shared/roles/cat");
  await page.getByLabel("Prompt").fill("You are mine.");
  await page.getByLabel("Description").fill("Changed, and changed back.");
  await page.getByLabel("Description").fill("The cat view.");
  writeFileSync(inTeams("shared/cat.md"), "---\ndescription: Changed on disk.\n---\nYou are theirs.\n");
  await button(page, "Save").click();
  await textOf(page.getByRole("alert")).toMatch(/Someone else changed this team.*You are theirs\./s);
  expect(read("shared/cat.md")).toContain("You are theirs.");
  expect(await page.getByLabel("Prompt").inputValue()).toBe("You are mine.");
  expect(await axeFaults(page)).toEqual([]);

  await button(page, "Save my changes over theirs").click();
  await eventually(() => read("shared/cat.md")).toMatch(/Changed on disk\..*You are mine\./s);
});

test("a new team, with documents to upload, search and remove", async () => {
  const page = await app.open("/teams");
  await page.getByRole("link", { name: "New team" }).click();
  await page.getByLabel("Team name").fill("leases");
  await page.getByLabel("What the team does").fill("Reads a lease.");
  await page.getByLabel("Specialist name").fill("Tenant");
  await page.getByLabel("What the specialist does").fill("Speaks for the tenant.");
  await page.getByLabel("Prompt").fill("You are tenant.");
  await button(page, "Create the team").click();
  await page.getByRole("link", { name: "Tenant" }).click();

  await page.getByLabel("Prompt").fill("You speak for the tenant.");
  const upload = (file) => attach(page, file);
  await upload(textFile("broken.pdf", "Not a PDF"));
  await textOf(page.getByRole("alert")).toContain("broken.pdf");
  await button(page, "Remove broken.pdf").click();
  await upload(textFile("敷金.txt", "The deposit is returned within thirty days."));
  await page.getByLabel("Try a search").fill("deposit");
  await button(page, "Search").click();
  await textOf(page.locator(".passage")).toMatch(/敷金\.txt.*within thirty days/s);
  // The upload changed the team's version while the prompt was unsaved.
  await save(page);
  expect(read("leases/tenant.md")).toContain("You speak for the tenant.");

  await button(page, "Delete the specialist").click();
  await textOf(page.getByRole("dialog")).toMatch(/deleted with it.*敷金/s);
  await button(page, "Go back").click();
  await page.getByRole("button", { name: /^Remove .*敷金/ }).click();
  await button(page, "Remove the document").click();
  await page.getByText("None yet.").waitFor();
  expect((await app.api("teams/leases")).specialists[0].files).toEqual([]);
});

test("the first edit of a built-in team copies it; tools change and specialists go", async () => {
  const page = await app.open("/teams/claims/roles/customer");
  await page.getByText("This team is built in.").waitFor();
  await page.getByLabel("Use of payout").selectOption("When the model asks");
  await save(page);
  expect(read("claims/customer.md")).toMatch(/^tools:\W+payout/m);
  expect(await page.getByText("This team is built in.").count()).toBe(0);

  await button(page, "Delete the specialist").click();
  await button(page.getByRole("dialog"), "Delete the specialist").click();
  await page.getByRole("heading", { name: "Settings" }).waitFor();
  expect(existsSync(inTeams("claims/customer.md"))).toBe(false);
});

test("a specialist and a team take another ID, and the team is deleted, on a phone and with long names", async () => {
  const long = "a".repeat(48);
  await app.api("teams", { name: "draft", description: "A draft.", copyOf: "shared" });
  const page = await app.open("/teams/draft/roles/cat", PHONE);
  for (const [what, url] of [
    ["role", `/teams/draft/roles/${long}`],
    ["team", `/teams/${long}`],
  ]) {
    await button(page.locator(what === "role" ? "form" : "header"), "Change the ID").click();
    await page.getByLabel("New ID").fill(long);
    await button(page.getByRole("dialog"), "Save").click();
    await page.waitForURL(`**/#${url}`);
    await page.getByLabel("Description").waitFor();
    expect(await overflowOf(page)).toBe(0);
  }
  expect((await app.api(`teams/${long}`)).agents).toEqual([long]);

  await button(page, "Delete the team").click();
  await button(page.getByRole("dialog"), "Delete the team").click();
  await page.getByRole("heading", { name: "Teams" }).waitFor();
  expect(existsSync(inTeams(long))).toBe(false);
});
