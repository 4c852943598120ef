import { join } from "node:path";
import { expect, test } from "vitest";
import ja from "../../../console/i18n/ja.json";
import ko from "../../../console/i18n/ko.json";
import { DESK, proposeTicket, SUPPORT_TEAM, TOKENS } from "./desk-script.ts";
import {
  attach,
  axeFaults,
  button,
  drawnGraph,
  driveConsole,
  eventually,
  overflowOf,
  PHONE,
  signIn,
  textOf,
} from "./drive-console.ts";

const app = driveConsole({ ...DESK, files: SUPPORT_TEAM });
const languageOf = (page) => page.locator("html").getAttribute("lang");

test("it follows the browser until a language is chosen, and keeps what was typed", async () => {
  const page = await app.open("/", { locale: "ko-KR" });
  await page.addInitScript('Object.defineProperty(navigator, "languages", { value: ["fr-FR", "ko-KR", "en"] })');
  await page.reload();
  await textOf(page.locator("h1")).toBe("Plenum에 로그인");
  await signIn(page, TOKENS.mina);
  await page.getByRole("textbox", { name: "요청" }).fill("쓰다 만 글");
  expect(await languageOf(page)).toBe("ko");

  await page.getByLabel("언어").selectOption("日本語");
  expect(await page.getByRole("textbox", { name: "依頼" }).inputValue()).toBe("쓰다 만 글");
  expect([await languageOf(page), await page.title()]).toEqual(["ja", "新規案件 · Plenum"]);
  await page.getByRole("textbox", { name: "依頼" }).fill("");
  await page.reload();
  await textOf(page.locator("h1")).toBe("チームに相談する");
});

test("a team and its specialists are made and renamed in Korean alone", async () => {
  const page = await app.open("/new-team", { locale: "ko-KR" });
  await signIn(page, TOKENS.mina);
  await page.getByLabel("팀 이름").fill("보상 심사");
  await page.getByLabel("팀이 하는 일").fill("청구를 심사합니다.");
  await page.getByLabel("전문가 이름").fill("손해사정");
  await page.getByLabel("전문가가 하는 일").fill("손해액을 봅니다.");
  await page.getByLabel("프롬프트").fill("당신은 손해사정사입니다.");
  await button(page, "팀 만들기").click();
  await textOf(page.locator("h1")).toBe("보상 심사");

  await page.getByRole("link", { name: "전문가 추가" }).click();
  await page.getByLabel("이름", { exact: true }).fill("법무");
  await page.getByLabel("설명").fill("약관을 봅니다.");
  await page.getByLabel("프롬프트").fill("당신은 변호사입니다.");
  await button(page, "전문가 추가").click();
  for (const [what, title] of [
    ["전문가", "준법 감시"],
    ["팀", "재심사"],
  ]) {
    await button(page, `${what} 이름 바꾸기`).click();
    await page.getByLabel("새 이름").fill(title);
    await button(page, "이름 바꾸기").click();
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
  }
  const team = (await app.api("teams")).teams.find(({ title }) => title === "재심사");
  expect(team.specialists.map(({ title }) => title).sort()).toEqual(["손해사정", "준법 감시"]);
});

const SAMPLES = {
  ko: {
    strings: ko,
    request:
      "2026년 3월 3일 세탁기 호스가 터져 주방 바닥이 젖었습니다. 다음 날 신고했고 수리 견적은 $8,400입니다. 지급해야 하나요?",
    opinion: "약관상 갑작스러운 누수는 보상 대상입니다 [e1]. 임시 숙박비 $2,750도 함께 지급해야 합니다.",
    sheet: "접수번호,request,files\n1,지붕에서 물이 새어 천장이 내려앉았습니다,\n2,창문이 깨졌습니다,없는 폴더\n",
  },
  ja: {
    strings: ja,
    request:
      "2026年3月3日に洗濯機のホースが破裂し、台所の床が水浸しになりました。翌日に連絡があり、修理の見積もりは$8,400です。支払うべきですか？",
    opinion: "約款では、突発的な水漏れは補償の対象です [e1]。仮住まいの費用$2,750もあわせて支払うべきです。",
    sheet: "受付番号,request,files\n1,屋根から雨漏りして天井が落ちました,\n2,窓ガラスが割れました,ないフォルダー\n",
  },
};

test.each(["ko", "ja"])(
  "each page in %s fits a desktop and a phone, and has no string left in English",
  async (language) => {
    const { strings, request, opinion, sheet } = SAMPLES[language];
    app.model.answer = ({ schema }) => (schema ? undefined : opinion);
    const claim = await app.api("cases", {
      team: "claims",
      request,
      assignee: "omar",
      facts: { lossDate: "2026-03-03" },
    });
    await app.paused(claim.id);
    app.model.answer = proposeTicket(request.slice(0, 30));
    const ticket = await app.api("cases", { team: "support", request: opinion.slice(0, 20) });
    await app.paused(ticket.id);
    app.model.answer = ({ schema }) => (schema ? undefined : opinion);

    const page = await app.open("/", { locale: language });
    const press = (key: string) => button(page, strings[key]).first().click();
    async function check(name: string, selector: string) {
      await page.locator(selector).first().waitFor();
      await eventually(() => page.locator("main .skeleton").count()).toBe(0);
      const lines = (await page.locator("body").innerText()).split(/\n|\t| · /).map((line) => line.trim());
      expect
        .soft(
          lines.filter((line) => Object.hasOwn(strings, line)),
          name,
        )
        .toEqual([]);
      for (const viewport of [PHONE.viewport, { width: 1440, height: 900 }]) {
        await page.setViewportSize(viewport);
        await eventually(async () => (await drawnGraph(page)).outOfView).toEqual([]);
        expect.soft(await overflowOf(page), `${name} at ${viewport.width}`).toBe(0);
        const folder = process.env.TEST_SCREENSHOTS;
        if (folder)
          await page.screenshot({
            path: join(folder, `${language}-${name}-${viewport.width}.png`),
            fullPage: selector !== ".modal",
          });
      }
      if (language === "ko") expect.soft(await axeFaults(page), name).toEqual([]);
    }
    const visit = (route: string) => page.goto(`${app.url}/#${route}`);

    await check("sign-in", ".gate form");
    await signIn(page, TOKENS.mina);
    await page.locator(".given-facts summary").click();
    await check("home", ".examples");
    await visit(`/cases/${claim.id}`);
    await check("case", ".react-flow__node");
    await textOf(page.locator(".flags").first()).not.toContain("is not in the evidence");
    await page.locator(".assignee").click();
    await check("assign", ".modal");
    await press("Go back");
    await page.locator("button.citation").first().click();
    await check("passage", ".modal");
    await press("Close");
    await page.locator("#decision input").last().waitFor();
    await app.api(`cases/${claim.id}/decision`, {
      verdict: language === "ko" ? "deny" : "need_information",
      note: opinion,
    });
    await visit(`/cases/${ticket.id}`);
    await check("action", "#actions");
    await visit("/report");
    await check("report", ".confusion");
    await page.locator(".headline").first().click();
    await check("report-cases", ".modal");
    await press("Close");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await visit("/batch");
    await check("batch-empty", ".drop");
    await attach(page, { name: "2026-03.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
    await check("batch-preview", ".bad-rows");
    await page.locator("main .button.primary").click();
    await check("batch-run", ".batch-rows a");
    for (const [route, selector] of [
      ["history", ".entries"],
      ["teams", ".tile"],
      ["new-team", "form"],
      ["teams/claims", ".react-flow__node"],
      ["teams/claims/roles/legal", "textarea.tall"],
    ]) {
      await visit(`/${route}`);
      await check(route.replaceAll("/", "-"), selector);
    }
    await page.setViewportSize(PHONE.viewport);
    await press("Cases and teams");
    await check("menu", ".places");
  },
);
