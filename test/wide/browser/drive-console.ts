import { readFile } from "node:fs/promises";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { launchChromium } from "./launch-chromium.ts";
import { type Plenum, startPlenum } from "./start-plenum.ts";

const PATIENCE = { timeout: 30_000 };

/** One server and one browser for a test file. */
export function driveConsole(options?: Parameters<typeof startPlenum>[0]) {
  let browser: Browser;
  const app = { open } as Plenum & { open: typeof open };
  beforeAll(async () => {
    browser = await launchChromium();
    Object.assign(app, await startPlenum(options));
  });
  beforeEach(() => {
    app.model.answer = undefined;
  });
  afterAll(() => Promise.all([browser?.close(), app.close?.()]));

  /** Every page also fails its test on a script error, a breach of the security policy, or a request to elsewhere. */
  async function open(route = "/", settings: BrowserContextOptions = {}, base = app.url) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings });
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(`${base}/`) || faults.push(request.url()),
    );
    await context.exposeFunction("reportFault", (fault: string) => faults.push(fault));
    await context.addInitScript(
      'addEventListener("securitypolicyviolation", (event) => reportFault(event.violatedDirective + " " + event.blockedURI))',
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(`${base}/#${route}`);
    return page;
  }

  return app;
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, PATIENCE);
export const textOf = (locator: Locator) => eventually(() => locator.innerText());
export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const opinion = (page: Page, name: string) => page.getByRole("region", { name: `${name} opinion` });
export const statusOf = (page: Page) => textOf(page.locator(".case-header .status"));
export const textFile = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export const attach = (page: Page, ...files) =>
  page.locator("input[type=file]:not([webkitdirectory])").setInputFiles(files);
export const overflowOf = (page: Page) => page.evaluate("document.documentElement.scrollWidth - innerWidth");
export const PHONE = { viewport: { width: 375, height: 740 } };

export async function signIn(page: Page, token: string) {
  await page.locator("[name=token]").fill(token);
  await page.locator("[type=submit]").click();
}

/** The file that `act` makes the page save. */
export async function savedBy(page: Page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function chooseFromMenu(page: Page, name: string) {
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name }).click();
}

/** The graph as it is drawn: each node's state by its id, and each edge as "source target". */
export async function drawnGraph(page: Page) {
  const read = (selector: string, filter = "") =>
    page.locator(selector + filter).evaluateAll((items) => items.map((item) => item.getAttribute("data-id")).sort());
  const states = await page
    .locator(".react-flow__node")
    .evaluateAll((nodes) => nodes.map((node) => [node.dataset.id, node.firstElementChild.dataset.state]));
  const outOfView = await page.locator(".graph-label").evaluateAll((labels) =>
    labels
      .filter((label) => {
        const [box, frame] = [label, label.closest(".graph")].map((element) => element.getBoundingClientRect());
        return box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
      })
      .map((label) => label.textContent),
  );
  return {
    outOfView,
    nodes: await read(".react-flow__node"),
    edges: await read(".react-flow__edge", ":has(path[d])"),
    firing: await read(".react-flow__edge", ".mesh.firing"),
    states: Object.fromEntries(states),
  };
}

/** What axe finds on the page as it is now, in both themes, down to moderate faults. */
export async function axeFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Preloading would fetch the style sheets from inside the page.
    const { violations } = await page.evaluate<axe.AxeResults>(
      "axe.run({ preload: false, resultTypes: ['violations'] })",
    );
    for (const { id, impact, nodes } of violations) {
      if (impact !== "minor") faults.push(`${colorScheme} ${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`);
    }
  }
  return faults;
}
