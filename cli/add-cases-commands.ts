import { type Command, Option } from "commander";

const JSON_HELP = "print the case as JSON";

const commands = () => import("./cases.ts");
const transfer = () => import("./transfer-cases.ts");

export function addCasesCommands(program: Command): void {
  const cases = program.command("cases").description("list, read and act on stored cases, also while a server runs");
  const onCase = (name: string, description: string) =>
    cases.command(name).description(description).argument("<id>", "the case").option("--json", JSON_HELP);

  cases
    .command("list")
    .description("list cases, newest first")
    .argument("[words...]", "search titles, requests, file names and decision notes, or give an id")
    .option("--status <status>", "running, awaiting_decision, on_hold, done, failed or canceled")
    .option("--team <name>", "only this team's")
    .option("--limit <number>", "how many (default: 50)")
    .option("--cursor <cursor>", "go on from an earlier page")
    .option("--json", "print {cases, next}")
    .action(async (words, options) => (await commands()).list(words, options));

  onCase("show", "print a case's requests, answers and decisions").action(async (id, options) =>
    (await commands()).show(id, options),
  );

  onCase("decide", "decide a case that awaits it")
    .argument("<verdict>", "one of the team's stances, else approve or reject")
    .option("--amount <sum>", "the sum that was settled on, such as 1400.50")
    .option("--note <text>", "why")
    .option("--by <name>", "who decides (default: your user name)")
    .action(async (id, verdict, options) => (await commands()).decide(id, verdict, options));

  onCase("hold", "stop a case until it is resumed").action(async (id, options) =>
    (await commands()).stop("hold", id, options),
  );

  onCase("resume", "run what was held, failed or cut short").action(async (id, options) =>
    (await commands()).resume(id, options),
  );

  onCase("cancel", "stop a case, keeping its finished opinions").action(async (id, options) =>
    (await commands()).stop("cancel", id, options),
  );

  cases
    .command("export")
    .description("print a case, or write every case to a folder")
    .argument("[id]", "the case")
    .addOption(
      new Option("--format <format>", "only json can be imported (default: markdown; with --all, json)").choices([
        "markdown",
        "json",
      ]),
    )
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--all <folder>", "write each case to a file of its own there")
    .action(async (id, options) => (await transfer()).exportCases(id, options));

  cases
    .command("import")
    .description("add cases that were exported as JSON")
    .argument("<paths...>", "files or folders; - reads standard input")
    .action(async (paths) => (await transfer()).importCases(paths));

  cases
    .command("delete")
    .description("delete a case for good, with its events and attachments")
    .argument("<id>", "the case")
    .action(async (id) => (await commands()).remove(id));
}
