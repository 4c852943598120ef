import type { Turn } from "../contracts/case.ts";
import { titleOf } from "../contracts/labels.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";

const BILLION = 1e9;

/** The first size in a model's name, as in "Qwen3-30B-A3B" or "smollm2:135m". "8x7B" states none. */
function parametersIn(name: string): number | undefined {
  const [, size, unit] = /(?<![\d.]|\dx)(\d+(?:\.\d+)?)([bm])(?![a-z\d])/.exec(name.toLowerCase()) ?? [];
  return size ? Number(size) * (unit === "b" ? BILLION : 1e6) : undefined;
}

/**
 * Says how often the team was measured to be right, when a small model took a stance in this turn. `parameters` is the size
 * of the default model, where its engine or server tells it. Otherwise only a model's name can.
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
