import type { Finding } from "plenum-agents";
import type { Wording } from "../language.ts";
import type { Place } from "../request/gazetteer.ts";
import type { Party } from "../request/read-party.ts";
import type { Trip } from "../request/read-trip.ts";

/** Where the day is spent: the destination, unless that is only "Tokyo" and they say where in it they are. */
export function placeOf({ origin, destination }: Trip): Place | undefined {
  return destination?.kind === "city" && origin?.kind !== "unknown" ? (origin ?? destination) : (destination ?? origin);
}

export function unknownNote(places: Place[], { say, name, list }: Wording): string | undefined {
  const names = list(places.filter(({ kind }) => kind === "unknown").map(({ names }) => name(names)));
  if (!names) return undefined;
  const meant = list(places.flatMap(({ resembles }) => (resembles ? name(resembles.names) : [])));
  const hint = meant
    ? say(` Did you mean ${meant}?`, `「${meant}」のことですか？`, ` 혹시 ${meant} 말씀이신가요?`)
    : say(
        " If you mean Tokyo, say so, or name one.",
        "東京のことなら、「東京」か駅名、名所を教えてください。",
        " 도쿄라면 '도쿄'나 역, 명소 이름을 알려 주세요.",
      );
  return say(
    `${names}: unknown. This team has no facts on it, only on central Tokyo's stations and sights.${hint}`,
    `${names}：不明（unknown）。このチームにあるのは東京都心の駅と名所のデータだけです。${hint}`,
    `${names}: 알 수 없음(unknown). 이 팀에는 도쿄 도심의 역과 명소 자료만 있습니다.${hint}`,
  );
}

export function unknownFinding(places: Place[], words: Wording): Finding[] {
  const text = unknownNote(places, words);
  return text ? [{ source: words.say("Coverage", "対応範囲", "지원 범위"), text }] : [];
}

export const sourceOf = (subject: string, { say }: Wording) =>
  subject + say(" (model-written, 2026)", "（モデル作成、2026）", " (모델 작성, 2026)");

export function partyNote({ adults, childAges, assumed }: Party, { say, list }: Wording): string {
  const count = childAges.length;
  const ages = [...new Set(childAges)].join(say(" and ", "・", "·"));
  const guess = (made: boolean) => (made ? say(" (assumed)", "（仮定）", "(가정)") : "");
  const grown = say(`${adults} adult${adults === 1 ? "" : "s"}`, `大人${adults}人`, `어른 ${adults}명`);
  const young = say(
    `${count} ${count === 1 ? "child" : "children"} aged ${ages}`,
    `${ages}歳の子ども${count}人`,
    `${ages}세 아이 ${count}명`,
  );
  const party = list([grown + guess(assumed.size), ...(count > 0 ? [young + guess(assumed.age)] : [])]);
  return say(`Party: ${party}.`, `人数：${party}。`, `인원: ${party}.`);
}

export function railwayNote({ names, area }: Place, { say, name }: Wording): string | undefined {
  if (!area?.railway) return undefined;
  const [place, railway] = [name(names), name(area.railway)];
  return say(
    `${place} is off the subway and the Yamanote Line: take ${railway}. That ride's time and fare are unknown.`,
    `${place}は地下鉄・山手線の範囲外です。${railway}を利用します。その区間の時間と運賃は不明（unknown）です。`,
    `${place}: 지하철·야마노테선 밖에 있어 ${railway}을(를) 이용합니다. 그 구간의 시간과 요금은 알 수 없습니다(unknown).`,
  );
}
