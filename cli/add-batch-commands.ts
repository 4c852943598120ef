import { type Command, InvalidArgumentError, Option } from "commander";
import type { Column } from "../contracts/batch.ts";
import { LANGUAGES } from "../contracts/language.ts";

const reports = () => import("./report.ts");

const OUT_HELP = "the .xlsx or .csv file to write";
const language = (
  help = "the language of messages and of the sheet (default: English messages, and the API's names in the sheet)",
) => new Option("--language <language>", help).choices(LANGUAGES);

function column(given: string, earlier: Column[] = []): Column[] {
  const at = given.indexOf("=");
  if (at < 0 || !given.slice(at + 1).trim())
    throw new InvalidArgumentError('Write it as use=heading, such as request="Claim text".');
  return [...earlier, { use: given.slice(0, at).trim() || null, heading: given.slice(at + 1) }];
}

/** `plenum batch`, and the commands under `cases` that cover many cases at once. */
export function addBatchCommands(program: Command, cases: Command): void {
  program
    .command("batch")
    .description("make a case of each row of a sheet; run it again to do what is left and refresh the results")
    .argument(
      "<sheet>",
      "a .xlsx or .csv file with the column request, and any of title, files, assignee and the team's facts",
    )
    .requiredOption("--team <team>", "a built-in team, a folder under ./teams, or a path")
    .requiredOption("--out <file>", OUT_HELP)
    .option(
      "--column <use=heading>",
      "say what a column holds, as in request=Description or title=Number; repeatable",
      column,
    )
    .option("--worksheet <name>", "the worksheet to read, if several hold requests")
    .option("--files <folder>", "the folder that the rows' paths start from (default: the sheet's folder)")
    .option(
      "--encoding <name>",
      "the encoding of a CSV or attached text that is not UTF-8, such as euc-kr (cp949) or shift_jis",
    )
    .addOption(language())
    .option("--concurrency <cases>", "how many cases run at once", "2")
    .option("--dry-run", "check the rows and say what would run")
    .action(async (sheet, options) => (await import("./batch.ts")).batch(sheet, options));

  cases
    .command("sheet")
    .description("write cases to a sheet, one to a row")
    .argument("[words...]", "words to search for, as in cases list")
    .requiredOption("--out <file>", OUT_HELP)
    .option("--status <status>", "only cases with this status")
    .option("--team <name>", "only this team's cases")
    .option("--assignee <name>", "only cases assigned to this person")
    .addOption(language())
    .action(async (words, options) => (await reports()).exportSheet(words, options));

  const overDecided = (name: string, description: string) =>
    cases
      .command(name)
      .description(description)
      .option("--team <name>", "only this team's cases")
      .option("--from <day>", "only cases decided on or after this day or month, such as 2026-03")
      .option("--to <day>", "only cases decided on or before this day or month")
      .option(
        "--time-zone <zone>",
        "the time zone in which days are counted, such as Asia/Seoul (default: this machine's)",
      );

  overDecided("report", "compare the team's recommendations with people's decisions")
    .addOption(language("the language of the report (default: that of the team's newest decided case)"))
    .option("--cases", "list every decided case")
    .option("--json", "print the report, with the ids of the cases behind each number")
    .action(async (options) => (await reports()).report(options));

  overDecided("scenarios", "write decided cases as scenarios that expect what was decided")
    .argument("<folder>", "the folder for the scenarios and their attachments")
    .action(async (folder, options) => (await reports()).exportScenarios(folder, options));
}
