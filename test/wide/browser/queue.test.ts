import { test } from "vitest";
import { drawnGraph, driveConsole, eventually, statusOf } from "./drive-console.ts";
import { teamFiles } from "./start-plenum.ts";

const app = driveConsole({ files: teamFiles("panel", ["ann", "bob", "cat"]), env: { PLENUM_MAX_CONCURRENCY: "1" } });

test("a specialist that waits for the model is queued, and works once its turn comes", async () => {
  const releaseFirst = app.model.hold();
  const { id } = await app.api("cases", { team: "panel", request: "One at a time" });
  const page = await app.open(`/cases/${id}`);
  async function specialists() {
    const { states } = await drawnGraph(page);
    return ["ann", "bob", "cat"].map((name) => states[`consult_${name}_agent`]).sort();
  }
  const cards = async () => (await page.locator(".opinion .working").allInnerTexts()).sort();
  await eventually(cards).toEqual(["Queued", "Queued", "Writing"]);
  await eventually(specialists).toEqual(["queued", "queued", "working"]);

  await app.model.until((requests) => requests.length === 1);
  const releaseRest = app.model.hold();
  releaseFirst();
  await eventually(specialists).toEqual(["done", "queued", "working"]);
  releaseRest();
  await statusOf(page).toBe("Done");
});
