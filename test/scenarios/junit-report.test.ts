import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { junitReport } from "../../scenarios/junit-report.ts";

const run = (more) => ({ name: "n", team: "t", checks: [], error: null, milliseconds: 1500, case: null, ...more });

/** Throws unless the XML is well-formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ element: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

test("tells a failure, an error and a scenario that was not run apart", () => {
  const check = { key: "agents", expected: "a", found: "b" };
  const xml = junitReport([
    run({ result: "pass", way: "team", run: 2 }),
    run({ result: "fail", checks: [{ ...check, passed: false }] }),
    run({ result: "error", error: { code: "model_failed", message: 'It said "<no> &amp; no".' } }),
    run({ result: "not_run", team: "other" }),
  ]);
  expect(elementsOf(xml)).toMatchObject([
    { element: "testsuites", tests: "4", failures: "1", errors: "1", skipped: "1", time: "6" },
    { element: "testsuite", name: "t", tests: "3" },
    { element: "testcase", name: "n (team, run 2)", time: "1.5" },
    { element: "testcase" },
    { element: "failure", message: "expected agents: a; found b" },
    { element: "testcase" },
    { element: "error", message: 'It said "<no> &amp; no".' },
    { element: "testsuite", name: "other" },
    { element: "testcase" },
    { element: "skipped" },
  ]);
});

test("is well-formed whatever the text", () => {
  const awkward = fc.constantFrom(..."<>&\"'\0\x1b\n\uFFFF😀", "\ud800", "\udc00", "]]>", "&nbsp;", "&#0;");
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(awkward, fc.string()) }), (text) => {
      const turns = [{ answer: text, opinions: [], usage: {} }];
      const broken = run({ name: text, team: text, result: "error", error: { message: text }, case: { turns } });
      expect(elementsOf(junitReport([broken]))[3].element).toBe("error");
    }),
    { seed: 1 },
  );
});
