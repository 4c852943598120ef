import { expect, test } from "vitest";
import {
  axeFaults,
  button,
  driveConsole,
  opinion,
  overflowOf,
  PHONE,
  signIn,
  statusOf,
  textOf,
} from "./drive-console.ts";

const app = driveConsole({
  env: {
    OPENAI_BASE_URL: undefined,
    OPENAI_MODEL: undefined,
    PLENUM_TOKENS: "mina:first-secret-of-mina",
    PLENUM_LEADS: "*",
  },
});

test("on a phone, with tokens and no model: sign in, click an example, and sign in again when the token changes", async () => {
  const page = await app.open("/", PHONE);
  await signIn(page, "a-wrong-token");
  await textOf(page.getByRole("alert")).toBe("That token was not accepted.");
  expect(await axeFaults(page)).toEqual([]);
  await signIn(page, "first-secret-of-mina");

  await textOf(page.locator(".notice")).toMatch(/^No model is set.*PLENUM_MODEL=embedded/s);
  await page.getByRole("radio", { name: /^Travel/ }).check();
  await page.getByRole("checkbox", { name: "Transport" }).check();
  await page.locator(".examples button").first().click();
  expect(await axeFaults(page)).toEqual([]);
  expect(await overflowOf(page)).toBe(0);
  await button(page, "Ask").click();
  await statusOf(page).toBe("Done");
  await opinion(page, "Transport").locator(".citation").first().click();
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await statusOf(page).toBe("Done");
  await textOf(page.locator(".attention")).toContain("OPENAI_BASE_URL");
  expect(await overflowOf(page)).toBe(0);

  await page.getByLabel("Follow-up").fill("Words that must survive");
  await app.restart({ PLENUM_TOKENS: "mina:second-secret-of-mina" });
  await signIn(page, "second-secret-of-mina");
  expect(await page.getByLabel("Follow-up").inputValue()).toBe("Words that must survive");

  // A token that ends leaves its drafts to the same person alone.
  await app.restart({ PLENUM_TOKENS: "mina:third-secret-of-mina,omar:the-one-secret-of-omar" });
  await signIn(page, "the-one-secret-of-omar");
  expect(await page.getByLabel("Follow-up").inputValue()).toBe("");

  await page.getByLabel("Follow-up").fill("A private note");
  await button(page, "Cases and teams").click();
  await textOf(page.getByRole("banner")).toMatch(/Done.*Signed in as omar/s);
  await button(page, "Sign out").click();
  await button(page, "Discard and sign out").click();
  await page.getByLabel("Access token").waitFor();
  expect(await page.evaluate("JSON.stringify(sessionStorage)")).not.toContain("A private note");
});
