import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { chunk } from "../../support/model-server.ts";
import {
  axeFaults,
  button,
  chooseFromMenu,
  drawnGraph,
  driveConsole,
  eventually,
  opinion,
  statusOf,
  textOf,
} from "./drive-console.ts";
import { roleOf, teamFiles } from "./start-plenum.ts";

const app = driveConsole({ files: teamFiles("panel", ["ann", "bob"]) });

async function openCase(request: string, more = {}) {
  const { id } = await app.api("cases", { team: "panel", request, ...more });
  return Object.assign(await app.open(`/cases/${id}`), { id });
}

/** Ann answers, and Bob stops in mid-sentence. */
const bobStalls = (request) =>
  roleOf(request) === "bob" ? { events: [chunk({ content: "Bob has begun to say " })], end: "hang" } : "Ann is done.";

test("a reload in mid-run shows the same page, and a restart of the server loses nothing", async () => {
  app.model.answer = bobStalls;
  const page = await openCase("Reload me");
  await textOf(opinion(page, "Bob")).toContain("Bob has begun to say");
  await eventually(async () => (await drawnGraph(page)).states).toMatchObject({
    route: "done",
    consult_ann_agent: "done",
    consult_bob_agent: "working",
    summarize: "queued",
  });
  const before = await page.locator("main").innerText();
  await page.reload();
  await textOf(page.locator("main")).toBe(before);

  await app.kill();
  await page.getByText("Reconnecting…").waitFor();
  app.model.answer = (request) => (roleOf(request) ? "Said again, whole." : "Both have spoken.");
  await app.restart();
  await statusOf(page).toBe("Done");
  expect(await opinion(page, "Bob").locator(".prose").innerText()).toBe("Said again, whole.");
  expect(await opinion(page, "Ann").locator(".prose").innerText()).toBe("Ann is done.");
  expect(await page.getByText("Reconnecting…").count()).toBe(0);
});

test("a failing model shows its cause, and a retry runs only what failed", async () => {
  const refusal = { status: 400, body: { error: { message: "The model is switched off" } } };
  app.model.answer = () => refusal;
  const page = await openCase("Fail me");
  await statusOf(page).toBe("Failed");
  await textOf(opinion(page, "Ann")).toContain("The model is switched off");
  await eventually(async () => (await drawnGraph(page)).states.consult_ann_agent).toBe("failed");
  expect(await axeFaults(page)).toEqual([]);

  app.model.answer = (request) => (roleOf(request) === "bob" ? refusal : "Ann is done.");
  await button(page, "Retry what failed").click();
  await statusOf(page).toBe("Done");
  await textOf(page.locator(".attention")).toMatch(/bob.*switched off/);

  app.model.answer = () => "Bob is back.";
  await button(page, "Retry what failed").click();
  await textOf(opinion(page, "Bob")).toContain("Bob is back.");
  await statusOf(page).toBe("Done");
  await textOf(opinion(page, "Ann")).toContain("Ann is done.");
  expect(await button(page, "Retry what failed").count()).toBe(0);
});

test("a failed review is no agreement, and a failed summary can be retried", async () => {
  const refusal = { status: 403, body: { error: { message: "Not today" } } };
  app.model.answer = (request) => (request.schema ? (roleOf(request) === "bob" ? refusal : undefined) : "It is so.");
  const page = await openCase("Review me", { review: true });
  await statusOf(page).toBe("Done");
  await textOf(page.locator("caption")).toMatch(/^Round 1\s*1 review missing$/);

  app.model.answer = (request) => (roleOf(request) ? undefined : refusal);
  await button(page, "Retry what failed").click();
  await textOf(page.locator(".attention")).toMatch(/The summary failed.*Not today/);
  app.model.answer = () => "Summed up.";
  await button(page, "Retry what failed").click();
  await textOf(page.locator(".summary")).toContain("Summed up.");
});

test("a long case opens at its latest turn, follows another tab, and shows a task's whole input", async () => {
  const page = await openCase(`The first request. ${"It runs long. ".repeat(100)}`);
  for (let turn = 1; turn <= 12; turn++) {
    await app.paused(page.id);
    await app.api(`cases/${page.id}/turns`, { request: `Question ${turn}`, only: ["ann"] });
  }
  await textOf(page.getByRole("article")).toContain("Question 12");
  await statusOf(page).toBe("Done");
  await page.reload();
  const box = await opinion(page, "Ann").boundingBox();
  expect(box.y).toBeLessThan(page.viewportSize().height / 2 + 100);

  await button(opinion(page, "Ann"), "Task").click();
  await textOf(page.getByRole("dialog")).toContain("The first request.");
  await button(page, "Close").click();

  await button(page, "Show 10 earlier turns").click();
  const first = page.locator(".folded-turn").first();
  await first.click();
  await textOf(page.getByRole("article", { name: "Turn 1", exact: true })).toContain("The first request.");
  await first.click();
  expect(await page.getByRole("article").count()).toBe(1);
});

test("hold, resume, cancel and follow up", async () => {
  app.model.answer = bobStalls;
  const page = await openCase("Hold me");
  await textOf(opinion(page, "Ann").locator(".card-foot")).toContain("token");
  await button(page, "Hold").click();
  await statusOf(page).toBe("On hold");
  expect(await page.getByLabel("Follow-up").count()).toBe(0);
  await button(page, "Resume").click();
  await statusOf(page).toBe("In progress");
  await button(page, "Cancel").click();
  await button(page, "Cancel the case").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await statusOf(page).toBe("Canceled");
  await textOf(opinion(page, "Ann")).toContain("Ann is done.");

  app.model.answer = ({ schema }) => (schema ? undefined : "A second thought.");
  await page.getByLabel("Follow-up").fill("And now?");
  await page.getByRole("switch", { name: "Peer review" }).check();
  await button(page, "Send").click();
  await statusOf(page).toBe("Done");
  await textOf(page.getByRole("article", { name: "Turn 2" })).toMatch(/Agreed after 1 round.*A second thought/s);
  await page.locator(".folded-turn").click();
  await textOf(page.getByRole("article", { name: "Turn 1" })).toContain("Ann is done.");
});

test("search, filter, rename, export and delete", async () => {
  await app.api("cases", { team: "panel", request: "A giraffe on the roof" });
  const page = await openCase("A zebra in the garden");
  await statusOf(page).toBe("Done");
  const titles = () => eventually(() => page.locator(".case-title").allInnerTexts());
  await page.getByLabel("Search cases").fill("giraffe");
  await titles().toEqual(["A giraffe on the roof"]);
  for (const [label, value] of [
    ["Filter by status", "On hold"],
    ["Filter by team", "Travel"],
  ]) {
    await page.getByLabel(label).selectOption({ label: value });
    await titles().toEqual([]);
    await button(page, "Clear the filters").click();
    await titles().toContain("A zebra in the garden");
  }

  await chooseFromMenu(page, "Rename");
  await eventually(() => page.evaluate("document.activeElement.ariaLabel")).toBe("Title");
  await page.getByRole("textbox", { name: "Title" }).fill("Claim 17");
  await page.getByRole("textbox", { name: "Title" }).press("Enter");
  await titles().toContain("Claim 17");

  async function exported(name: string) {
    const [download] = await Promise.all([page.waitForEvent("download"), chooseFromMenu(page, `Export as ${name}`)]);
    return `${download.suggestedFilename()} ${await readFile(await download.path(), "utf8")}`;
  }
  expect(await exported("Markdown")).toMatch(/^Claim 17\.md .*A zebra in the garden/s);
  expect(await exported("JSON")).toMatch(/^Claim 17\.json \{.*A zebra in the garden/s);

  await chooseFromMenu(page, "Delete");
  await button(page, "Delete the case").click();
  await page.getByRole("heading", { name: "Put a question to a team" }).waitFor();
  await titles().not.toContain("Claim 17");
  await page.goto(`${app.url}/#/cases/${page.id}`);
  await textOf(page.locator("h1")).toBe("There is no such case");
});

test("Markdown from a model, and anything from a person, stays text", async () => {
  const hostile = [
    "<script>window.ran = true</script> <img src=x onerror='window.ran = true'> <style>body { display: none }</style>",
    "![tracker](https://pictures.invalid/a.png) [run](javascript:window.ran=true) [inside](#/teams)",
    "[a source](https://source.invalid/page) is **bold**",
  ].join("\n\n");
  app.model.answer = () => hostile;
  const page = await openCase(hostile);
  await statusOf(page).toBe("Done");
  const prose = opinion(page, "Ann").locator(".prose");
  await textOf(prose).toContain("<script>window.ran = true</script>");
  expect(await prose.locator("strong").innerText()).toBe("bold");
  expect(await page.locator("main :is(script, img, style, iframe)").count()).toBe(0);
  expect(await prose.locator("a").evaluateAll((links) => links.map(({ href, rel }) => [href, rel]))).toEqual([
    ["https://source.invalid/page", "noopener noreferrer"],
  ]);
  expect(await page.locator(".request p").textContent()).toBe(hostile);
  expect(await page.evaluate("window.ran")).toBeUndefined();
  expect((await fetch(app.url)).headers.get("content-security-policy")).not.toMatch(/unsafe|\*|https?:/);
});

test("a case can be started and read by keyboard, and Enter does not send in mid-composition", async () => {
  const page = await app.open();
  const { keyboard } = page;
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(40);
      await keyboard.press("Tab");
    }
  }
  await tabTo(button(page, "Skip to the content"));
  await keyboard.press("Enter");
  await tabTo(page.getByRole("radio", { checked: true }));
  while (!(await page.getByRole("radio", { name: /^Panel/ }).isChecked())) await keyboard.press("ArrowRight");
  await tabTo(page.getByRole("checkbox", { name: "Bob" }));
  await keyboard.press("Space");
  await page.getByLabel("Request").focus();

  const input = await page.context().newCDPSession(page);
  for (const [typed, chosen] of [
    ["ほけん", "保険"],
    ["보험", "보험"],
  ]) {
    await input.send("Input.imeSetComposition", {
      text: typed,
      selectionStart: typed.length,
      selectionEnd: typed.length,
    });
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
    await input.send("Input.insertText", { text: chosen });
    // Safari's order: the composition ends, and then the key comes.
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  }
  await keyboard.press("Shift+Enter");
  await keyboard.type("?");
  await keyboard.press("Enter");
  await statusOf(page).toBe("Done");
  const { turns } = await app.api(`cases/${page.url().split("/").at(-1)}`);
  expect(turns).toMatchObject([{ request: "保険보험\n?", route: { agents: ["bob"], by: "user" } }]);

  const task = button(opinion(page, "Bob"), "Task");
  await tabTo(task);
  await keyboard.press("Enter");
  await textOf(page.getByRole("dialog", { name: "Bob: draft" })).toContain('"request": "保険보험\\n?"');
  await keyboard.press("Escape");
  await eventually(() => task.evaluate((element) => element === document.activeElement)).toBe(true);
});

test("it works under a path prefix", async () => {
  const proxy = createServer((incoming, outgoing) => {
    const url = app.url + incoming.url?.replace(/^\/tools\/plenum/, "");
    const forward = request(url, { method: incoming.method, headers: incoming.headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forward.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const page = await app.open("/", {}, `http://127.0.0.1:${proxy.address().port}/tools/plenum`);
  await page.getByRole("radio", { name: /^Panel/ }).check();
  await page.getByLabel("Request").fill("Under a prefix");
  await button(page, "Ask").click();
  await statusOf(page).toBe("Done");
  await eventually(async () => (await drawnGraph(page)).nodes).toContain("consult_ann_agent");
});
