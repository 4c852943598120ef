import { expect, test } from "vitest";
import { layOut } from "../../console/graph/lay-out.ts";
import { LIMITS } from "../../contracts/limits.ts";

test.each([false, true])("every node of every team size has a place of its own (mesh: %s)", (mesh) => {
  for (let size = 1; size <= LIMITS.MAX_SPECIALISTS; size++) {
    const members = Array.from({ length: size }, (_, number) => `consult_${number}_agent`);
    const ids = ["__start__", "route", ...members, "tally", "summarize", "decide", "a_later_step", "__end__"];
    const edges = mesh ? members.slice(1).map((target) => ({ source: members[0], target })) : [];
    const places = layOut({ nodes: ids.map((id) => ({ id })), edges }, members);

    expect([...places.keys()].sort()).toEqual(ids.toSorted());
    const all = [...places.values()];
    const gaps = all.flatMap((a, index) =>
      all.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(20);
  }
});

test("the names of two specialists stay clear of the line between them", () => {
  const members = ["consult_a_agent", "consult_b_agent"];
  const places = layOut({ nodes: members.map((id) => ({ id })), edges: [] }, members);
  expect(members.map((id) => places.get(id).label)).toEqual(["above", "below"]);
});
