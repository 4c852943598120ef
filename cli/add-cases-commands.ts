import { type Command, Option } from "commander";
import { findTitled } from "../contracts/labels.ts";
import { addBatchCommands } from "./add-batch-commands.ts";

const JSON_HELP = "print the case as JSON";
const BY_HELP = "the name to record (default: your user name)";

const commands = () => import("./cases.ts");
const transfer = () => import("./transfer-cases.ts");

export function addCasesCommands(program: Command): void {
  const cases = program.command("cases").description("list, read and act on stored cases, also while a server runs");
  // Cases are stored under their team's name, and --team may give its title.
  cases.hook("preAction", async (_, command) => {
    const { team } = command.opts();
    if (!team) return;
    const { listTitles } = await import("../team-files/find-team.ts");
    command.setOptionValue("team", findTitled(listTitles(), team)?.name ?? team);
  });
  const onCase = (name: string, description: string) =>
    cases.command(name).description(description).argument("<id>", "the case").option("--json", JSON_HELP);

  cases
    .command("list")
    .description("list cases, newest first")
    .argument("[words...]", "search titles, requests, file names and decision notes, or give an id")
    .option(
      "--status <status>",
      "only cases with this status: running, awaiting_decision, on_hold, done, failed or canceled",
    )
    .option("--team <name>", "only this team's cases")
    .option("--assignee <name>", "only cases assigned to this person")
    .option("--waiting-actions", "only cases with an action to approve")
    .option("--limit <number>", "how many to list (default: 50)")
    .option("--cursor <cursor>", "list the next page, with the cursor that the last page printed")
    .option("--json", "print {cases, next}")
    .action(async (words, options) => (await commands()).list(words, options));

  onCase("show", "print a case's requests, answers and decisions").action(async (id, options) =>
    (await commands()).show(id, options),
  );

  onCase("decide", "decide a case that awaits it")
    .argument("<verdict>", "one of the team's stances; approve or reject if it has none")
    .option("--amount <sum>", "the sum that was settled on, such as 1400.50")
    .option("--note <text>", "the reasons for the decision")
    .option("--by <name>", "who decides (default: your user name)")
    .action(async (id, verdict, options) => (await commands()).decide(id, verdict, options));

  onCase("approve", "run a call that a specialist has proposed")
    .argument("<action>", "the action's id, which `cases show` prints")
    .option("--again", "run an action that has failed once more")
    .option("--by <name>", BY_HELP)
    .action(async (id, action, options) => (await commands()).answer(true, id, action, options));

  onCase("reject", "turn down a call that a specialist has proposed")
    .argument("<action>", "the action's id, which `cases show` prints")
    .option("--by <name>", BY_HELP)
    .action(async (id, action, options) => (await commands()).answer(false, id, action, options));

  onCase("assign", "give a case to a person")
    .argument("[name]", "the person")
    .option("--nobody", "remove the assignee")
    .option("--by <name>", BY_HELP)
    .action(async (id, name, options) => (await commands()).assign(id, name, options));

  onCase("hold", "stop a case until it is resumed").action(async (id, options) =>
    (await commands()).stop("hold", id, options),
  );

  onCase("resume", "go on with a case that was held, failed or was cut short").action(async (id, options) =>
    (await commands()).resume(id, options),
  );

  onCase("cancel", "stop a case, keeping its finished opinions").action(async (id, options) =>
    (await commands()).stop("cancel", id, options),
  );

  cases
    .command("audit")
    .description("list who decided, approved, assigned, deleted or edited what, newest first")
    .argument("[id]", "only this case's entries, even if the case was deleted")
    .option("--team <name>", "only this team's entries")
    .option("--limit <number>", "how many to list (default: 50)")
    .option("--cursor <cursor>", "list the next page, with the cursor that the last page printed")
    .option("--json", "print {entries, next}")
    .action(async (id, options) => (await commands()).audit(id, options));

  cases
    .command("export")
    .description("print a case, or write every case to a folder")
    .argument("[id]", "the case")
    .addOption(
      new Option(
        "--format <format>",
        "the format to write; only json can be imported (default: markdown; with --all, json)",
      ).choices(["markdown", "json"]),
    )
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--all <folder>", "write every case to its own file in this folder")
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

  addBatchCommands(program, cases);
}
