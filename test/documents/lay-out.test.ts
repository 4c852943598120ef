import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../documents/layout/lay-out.ts";

test("wherever text stands on a page, each piece of it comes out once", () => {
  const place = fc.record({
    left: fc.nat(500),
    y: fc.nat(300),
    width: fc.integer({ min: 5, max: 200 }),
    size: fc.constantFrom(6, 10, 20),
  });
  fc.assert(
    fc.property(fc.array(place, { maxLength: 80, size: "max" }), (places) => {
      const fragments = places.map(({ width, ...at }, order) => ({
        ...at,
        right: at.left + width,
        order,
        text: `a${order}z`,
      }));
      const words = layOut(fragments).flatMap(({ text }) => text.match(/a\d+z/g) ?? []);
      expect(words.sort()).toEqual(fragments.map(({ text }) => text).sort());
    }),
    { seed: 1, numRuns: 200 },
  );
});
