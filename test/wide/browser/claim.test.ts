import { expect, test } from "vitest";
import { agreeOnClaim, answerClaim, CLAIM, CLAIMS_TEAM } from "./claim-script.ts";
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
import { roleOf } from "./start-plenum.ts";

const app = driveConsole({ files: CLAIMS_TEAM });
const GREEN = "[data-tone=good]";

test("a claim, from upload to decision", async () => {
  let allowCritiques = () => {};
  const critiquesAllowed = new Promise<void>((resolve) => {
    allowCritiques = resolve;
  });
  app.model.answer = async (request) => {
    if (roleOf(request) && request.schema && !request.schema.properties.stance) await critiquesAllowed;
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
    /Split after 2 rounds.*advise paying.*Pay\s+Legal\s+Customer\s+Independent check\s+Need information\s+Business/s,
  );
  await textOf(page.getByLabel("Recommendation")).toMatch(/Pay\s+Not settled.*\$450/s);
  expect(await page.locator(GREEN).count()).toBe(0);
  await textOf(page.locator(".dissent")).toMatch(
    /An automatic check objects to Business.*\$450.*Legal objects to Business.*no ground.*Business holds.*One visit/s,
  );
  await textOf(opinion(page, "Business")).toMatch(/Payable\s+10,600\s+Currency\s+USD.*We pay\s+\$10,600/s);
  await textOf(opinion(page, "Customer")).toMatch(/Day 1\s+Call the owner.*Call\s+The handler/s);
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
  await textOf(sheet).toMatch(/Input.*A hidden pipe.*Output.*"stance": "pay"/s);
  await button(sheet, "Close").click();

  const colleague = await app.open(new URL(page.url()).hash.slice(1));
  await colleague.getByLabel("Note").fill("I would inspect first.");

  await button(page, "Decide").click();
  await page.getByRole("radio", { name: "Pay", exact: true }).check();
  await page.getByLabel("Amount").fill("10600");
  await page.getByLabel("Note").fill("The leak was hidden.");
  await button(page, "Record the decision").click();
  await statusOf(page).toBe("Done");
  await textOf(page.locator(".turn > .notice")).toMatch(/Decided: Pay · 10,600\s+The leak was hidden\./);
  const { turns } = await app.api(`cases/${page.url().split("/").at(-1)}`);
  expect(turns[0].decision).toMatchObject({ verdict: "pay", note: "The leak was hidden." });
  await textOf(colleague.getByRole("alert")).toMatch(/has decided: Pay\..*I would inspect first\./s);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  expect(printed).toMatch(/Decided: Pay.*Dissent.*e\d+: plumber-report\.txt/s);
  expect(printed).not.toMatch(/New case|Follow up/);
});

test("facts are given, read, assumed and corrected, and only a settled recommendation is green", async () => {
  app.model.answer = agreeOnClaim;
  const page = await app.open("/", PHONE);
  await page.getByRole("radio", { name: /^Claims/ }).check();
  await page.getByLabel("Request").fill(CLAIM.request);
  await page.getByText("Give facts").click();
  await page.getByLabel("Deductible").fill("500");
  expect(await axeFaults(page)).toEqual([]);
  await button(page, "Ask").click();
  await statusOf(page).toBe("Awaiting decision");

  const facts = page.getByRole("region", { name: "Facts" });
  await textOf(facts).toMatch(
    /Repair cost\s+11,600\s+Repairs cost \$11,600\s+Read by the model\s+Deductible\s+500\s+Given by a person\s+Own policy\s+No\s+Assumed/,
  );
  await textOf(page.locator(GREEN)).toMatch(/recommends\s+Pay\s+Settled/);
  expect(await axeFaults(page)).toEqual([]);
  expect(await overflowOf(page)).toBe(0);

  await button(facts, "Correct").click();
  await facts.getByLabel("Repair cost").fill("9000");
  await facts.getByLabel("Deductible").clear();
  await button(facts, "Add a row to Items").click();
  await facts.getByLabel("Items 1: Name").fill("Floor");
  await facts.getByLabel("Items 1: Cost").pressSequentially("80.05");
  expect(await axeFaults(page)).toEqual([]);
  expect(await overflowOf(page)).toBe(0);
  await button(facts, "Ask again").click();
  await textOf(opinion(page, "Business")).toContain("$9,000 - $1,000 = $8,000");
  await textOf(facts).toMatch(/Repair cost\s+9,000\s+Given by a person.*Floor\s+80\.05.*Deductible\s+1,000\s+Assumed/s);
});

test("a revision that invents a sum does not replace the version before it", async () => {
  app.model.answer = (request) => {
    const { schema, prompt } = request;
    if (roleOf(request) === "legal" && !schema && prompt.includes("Say more")) return "It is covered up to $77,000.";
    if (roleOf(request) !== "business" || !schema?.properties.legal) return agreeOnClaim(request);
    const verdictOn = (name) =>
      name === "legal"
        ? { verdict: "object", reason: "Say more about the $91,000 limit." }
        : { verdict: "agree", reason: "Yes." };
    return { json: Object.fromEntries(Object.keys(schema.properties).map((name) => [name, verdictOn(name)])) };
  };
  const { id } = await app.api("cases", { team: "claims", request: CLAIM.request });
  const page = await app.open(`/cases/${id}`);
  await statusOf(page).toBe("Awaiting decision");
  await textOf(page.locator(".dissent mark.flagged").first()).toBe("$91,000");
  const legal = opinion(page, "Legal");
  await textOf(legal.locator(".prose").first()).toContain("The leak was hidden");
  await button(legal, "v2").click();
  await textOf(legal).toMatch(/This revision was rejected.*\$77,000/s);
});
