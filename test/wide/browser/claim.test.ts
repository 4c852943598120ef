import { expect, test } from "vitest";
import { answerClaim, CLAIM } from "./claim-script.ts";
import {
  attach,
  axeFaults,
  button,
  drawnGraph,
  driveConsole,
  eventually,
  opinion,
  statusOf,
  textFile,
  textOf,
} from "./drive-console.ts";

const app = driveConsole();

test("a claim, from upload to decision", async () => {
  let allowCritiques = () => {};
  const critiquesAllowed = new Promise<void>((resolve) => {
    allowCritiques = resolve;
  });
  app.model.answer = async (request) => {
    if (request.schema && !request.schema.properties.stance) await critiquesAllowed;
    return answerClaim(request);
  };

  const page = await app.open();
  await page.getByRole("radio", { name: /^Claims/ }).check();
  await page.getByLabel("Request").fill(CLAIM.request);
  const files = Object.entries({ ...CLAIM.files, "wrong.txt": "Not this one." });
  await attach(page, ...files.map(([name, text]) => textFile(name, text)));
  await button(page, "Remove wrong.txt").click();
  await button(page, "Ask").click();

  await eventually(async () => (await drawnGraph(page)).firing).toHaveLength(6);
  expect(await page.locator(".request .file").allInnerTexts()).toEqual(Object.keys(CLAIM.files));
  await textOf(opinion(page, "Customer").locator("mark.flagged")).toBe("$2,750");
  expect(await axeFaults(page)).toEqual([]);

  // A passage that is being read stays open while its opinion is revised.
  const sheet = page.getByRole("dialog");
  await opinion(page, "Customer")
    .getByRole("button", { name: /claim-form/ })
    .last()
    .click();
  allowCritiques();
  await statusOf(page).toBe("Awaiting decision");
  await textOf(sheet).toContain("The house has one bathroom.");
  await button(sheet, "Close").click();

  await textOf(page.locator(".summary")).toMatch(
    /Split after 2 rounds.*advise paying.*Pay\s+Legal\s+Customer\s+Need information\s+Business/s,
  );
  await textOf(page.locator(".attention")).toContain("$450");
  await textOf(page.locator(".dissent .critique").first()).toMatch(
    /Legal objects to Business.*no ground.*Business holds.*One visit/s,
  );
  await eventually(() => drawnGraph(page)).toMatchObject({ firing: [], states: { decide: "waiting" } });
  await textOf(opinion(page, "Legal").locator(".card-foot")).toMatch(/\d s · [\d,]+ tokens/);

  await opinion(page, "Legal")
    .getByRole("button", { name: /plumber-report/ })
    .click();
  await textOf(sheet.locator("mark")).toBe("inside the wall cavity, out of sight");
  expect(await axeFaults(page)).toEqual([]);
  await button(sheet, "Close").click();

  await button(page.getByRole("table", { name: /Round 1/ }), "Business objects to Customer").click();
  await textOf(sheet).toMatch(/No document supports.*took it out/s);
  await button(sheet, "Close").click();
  await button(page.getByRole("table", { name: /Round 2/ }), "Business agrees with Customer").waitFor();

  const customer = opinion(page, "Customer");
  await button(customer, "Changes").click();
  expect((await customer.locator("del").allInnerTexts()).join()).toContain("$2,750");
  expect((await customer.locator("ins").allInnerTexts()).join()).toContain("elsewhere");
  expect(await axeFaults(page)).toEqual([]);

  await button(opinion(page, "Legal"), "Task").click();
  await textOf(sheet).toMatch(/Input.*A hidden pipe.*lookup_deadlines.*Output.*"stance": "pay"/s);
  await button(sheet, "Close").click();

  const colleague = await app.open(new URL(page.url()).hash.slice(1));
  await colleague.getByLabel("Note").fill("I would inspect first.");

  await button(page, "Decide").click();
  await page.getByRole("radio", { name: "Pay", exact: true }).check();
  await page.getByLabel("Note").fill("The leak was hidden.");
  await button(page, "Record the decision").click();
  await statusOf(page).toBe("Done");
  await textOf(page.locator(".overview .notice")).toMatch(/Decided: Pay\s+The leak was hidden\./);
  const { turns } = await app.api(`cases/${page.url().split("/").at(-1)}`);
  expect(turns[0].decision).toMatchObject({ verdict: "pay", note: "The leak was hidden." });
  await textOf(colleague.getByRole("alert")).toMatch(/has decided: Pay\..*I would inspect first\./s);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  expect(printed).toMatch(/Decided: Pay.*Dissent.*e\d+: plumber-report\.txt/s);
  expect(printed).not.toMatch(/New case|Follow up/);
});
