import { expect, test } from "vitest";
import { caseLanguage } from "../../contracts/language.ts";

test.each([
  ["세탁기 호스가 터졌습니다. 지급해야 하나요?", "ko"],
  ["CLM-2026-0012 누수", "ko"],
  ["누수 사고".normalize("NFD"), "ko"],
  ["洗濯機のホースが破裂しました。", "ja"],
  ["契約者の김민수さんの家で水漏れがありました。", "ja"],
  ["ホテル代", "ja"],
  ["How do I get to スカイツリー from Ueno?", "en"],
  ["The claim by 김민수 is for a burst pipe.", "en"],
  ["我家的水管爆了，厨房地板被泡坏了，保险公司会赔偿吗？", "en"],
  ["Трубу прорвало на кухне.", "en"],
  ["6000", "en"],
])("%s is answered in %s", (request, language) => {
  expect(caseLanguage(request)).toBe(language);
});

test.each(["OK", "8,400?", "USD 500", "👍", "2026-03-04", "予算6000円", "Why not?"])(
  "the follow-up %s keeps the case's language",
  (request) => {
    expect(caseLanguage(request, ["水漏れがありました。", "yes"])).toBe("ja");
    expect(caseLanguage(request, ["A pipe has burst.", "누수 사고입니다."])).toBe("ko");
    expect(caseLanguage(request, ["누수 사고입니다.", "A pipe has burst."])).toBe("en");
  },
);

test("a follow-up in a clear language changes it", () => {
  expect(caseLanguage("Say it in English", ["누수 사고입니다."])).toBe("en");
  expect(caseLanguage("왜요?", ["水漏れがありました。"])).toBe("ko");
});
