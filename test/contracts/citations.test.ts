import fc from "fast-check";
import { expect, test } from "vitest";
import { citedIds, renameCitations } from "../../contracts/citations.ts";

test.each([
  ["So [e1], and [E2, e1].", ["e1", "e2"]],
  ["See [e3-e5] and 【ｅ９】.", ["e3", "e4", "e5", "e9"]],
  ["According to e2, it is covered (e7).", ["e2", "e7"]],
  ["Leave by exit (E27), past e4, according to e1x.", []],
])("%s", (text, ids) => expect(citedIds(text)).toEqual(ids));

test("renaming changes every cited id and no other word", () => {
  const cited = fc.array(fc.tuple(fc.stringMatching(/^[a-d .,]{0,12}$/), fc.nat(500)));
  fc.assert(
    fc.property(cited, (parts) => {
      const written = (shift) => parts.map(([words, number]) => `${words}[e${number + shift}]`).join("");
      expect(renameCitations(written(0), (id) => `e${Number(id.slice(1)) + 7}`)).toBe(written(7));
    }),
    { seed: 5 },
  );
});
