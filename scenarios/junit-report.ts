import xmlbuilder from "xmlbuilder";
import { problemsOf, type ScenarioResult, titleOf } from "./run-scenario.ts";
import { scoreResults } from "./score-results.ts";

const ELEMENTS = { fail: "failure", error: "error", not_run: "skipped" };

/**
 * Unpaired surrogates are replaced first. xmlbuilder would also replace the character before one, which can break an
 * entity.
 */
const wellFormed = (text: string) => Buffer.from(text).toString();

/** Writes one suite for each team and one test case for each run. Characters that XML forbids become U+FFFD. */
export function junitReport(runs: ScenarioResult[]): string {
  const root = xmlbuilder.create("testsuites", { encoding: "UTF-8", invalidCharReplacement: "\uFFFD" });
  root.attribute({ name: "scenarios", ...totalsOf(runs) });
  for (const team of new Set(runs.map((run) => run.team))) {
    const own = runs.filter((run) => run.team === team);
    const classname = wellFormed(team);
    const suite = root.element("testsuite", { name: classname, ...totalsOf(own) });
    for (const run of own) {
      const test = suite.element("testcase", {
        name: wellFormed(titleOf(run)),
        classname,
        time: run.milliseconds / 1000,
      });
      const problems = wellFormed(problemsOf(run).join("\n")) || "it expects nothing";
      if (run.result !== "pass") test.element(ELEMENTS[run.result], { message: problems }, problems);
      const answer = run.case?.turns[0]?.answer;
      if (answer) test.element("system-out", {}, wellFormed(answer));
    }
  }
  return `${root.end({ pretty: true })}\n`;
}

function totalsOf(runs: ScenarioResult[]) {
  const { results, milliseconds } = scoreResults(runs);
  const counts = { failures: results.fail, errors: results.error, skipped: results.not_run };
  return { tests: runs.length, ...counts, time: milliseconds / 1000 };
}
