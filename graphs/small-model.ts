import type { Turn } from "../contracts/case.ts";
import { titleOf } from "../contracts/labels.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";

const BILLION = 1e9;

/**
 * Reads the first size in a model's name, as in "Qwen3-30B-A3B" or "smollm2:135m". A name such as "8x7B" gives none.
 */
function parametersIn(name: string): number | undefined {
  const [, size, unit] = /(?<![\d.]|\dx)(\d+(?:\.\d+)?)([bm])(?![a-z\d])/.exec(name.toLowerCase()) ?? [];
  return size ? Number(size) * (unit === "b" ? BILLION : 1e6) : undefined;
}

/**
 * If a small model took a stance in this turn, gives a notice of how often the team was measured to be right.
 * `parameters` is the size of the default model, if its engine or server reports one. Otherwise the size is read from
 * the model's name.
 */
export function smallModelNotice({ team, model, opinions }: Turn, parameters?: number): Notice[] {
  if (!team.measured) return [];
  const { model: measuredOn, right, of: total, cases, upToBillions } = team.measured;
  const judges = team.specialists
    .filter(({ name, remote }) => !remote && opinions.some(({ agent, stance }) => agent === name && stance))
    .flatMap((specialist) => specialist.model ?? model ?? []);
  const small = judges.find((name) => {
    const size = (name === model && parameters) || parametersIn(name);
    return size === undefined ? name === measuredOn : Math.round(size / BILLION) <= upToBillions;
  });
  const sample = titleOf({ name: "", title: cases });
  return small ? [notice("small_model", { model: small, measuredOn, right, total, sample })] : [];
}
