#!/usr/bin/env node
// Only commander loads before a command is chosen, which keeps --help quick.
import module from "node:module";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { PACKAGE_VERSION } from "../documents/package-root.ts";
import { addCasesCommands } from "./add-cases-commands.ts";

// From version 22.8, Node can keep the code that it has compiled, which shortens the start of every later command.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();

const DEFAULT_TEAM = "travel";
const TEAM_HELP = "a built-in team, a folder under ./teams, or a path";
const TEAMS_HELP = `${TEAM_HELP}; repeatable (default: the built-in teams and ./teams/*)`;

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const names = (value: string, earlier: string[] = []) => [...earlier, ...value.split(",").map((name) => name.trim())];

function fact(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = given.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as name=value, such as budget=6000.");
  return { ...earlier, [given.slice(0, at).trim()]: given.slice(at + 1) };
}

const program = new Command("plenum")
  .description("Put a question to a team of specialists. Get their answers, their evidence and their dissent.")
  .version(PACKAGE_VERSION)
  .exitOverride()
  .hook("preAction", async () => (await import("./load-env.ts")).loadEnv());

program
  .command("ask")
  .description("put a request to a team")
  .argument("<request>", "what you want, in quotes; - reads it from standard input")
  .option("--team <team>", TEAM_HELP, DEFAULT_TEAM)
  .option("--review", "have the specialists review one another")
  .option("--no-review", "skip the review, even if the team has it on")
  .option("--only <names>", "consult only these specialists, separated by commas", names)
  .option("--attach <path>", "a file or a folder for the whole team to read; repeatable", collect)
  .option(
    "--encoding <name>",
    "the encoding of attached text that is not UTF-8, such as shift_jis, euc-kr or windows-1252",
  )
  .option("--fact <name=value>", "give or correct a fact; name= with no value removes it; repeatable", fact)
  .addOption(
    new Option("--summary <style>", "the style of the summary (default: the team's setting)").choices([
      "leads",
      "brief",
      "full",
    ]),
  )
  .option("--case <id>", "follow up on this case")
  .option("--json", "print the case as JSON")
  .showHelpAfterError('Usage: plenum ask "the request, in quotes" [--team NAME] [--attach FILE]…')
  .action(async (request, options, command) => {
    const teamGiven = command.getOptionValueSource("team") === "cli";
    await (await import("./ask.ts")).ask(request, { ...options, teamGiven });
  });

program
  .command("scenarios")
  .description("run scenario files and check what they expect")
  .argument("[paths...]", "YAML or JSON Lines files, or folders (default: ./scenarios, else the built-in ones)")
  .option("--name <name>", "run only the scenarios with this name, in which * stands for anything; repeatable", collect)
  .option("--repeat <times>", "run each scenario this many times, and report pass rates", "1")
  .option("--compare", "run each scenario with one agent, with the team, and with the team and review")
  .option("--team <team>", "run them on this team, in place of the one that each names")
  .option("--pass-rate <share>", "succeed if at least this share passes, such as 80%")
  .option("--require-model", "fail if an expectation could not be checked because no model is set")
  .option("--junit <file>", "also write a JUnit XML report")
  .option("--json", "print the results as JSON")
  .action(async (paths, options) =>
    (await import("./scenarios.ts")).scenarios(paths, { ...options, firstTeam: DEFAULT_TEAM }),
  );

program
  .command("serve")
  .description("serve the console, the HTTP API and the A2A agents")
  .option("--port <port>", "the port to listen on; 0 takes any free port", "4747")
  .option("--host <host>", "the address to listen on; any address other than loopback needs PLENUM_TOKENS", "127.0.0.1")
  .option("--team <team>", TEAMS_HELP, collect)
  .option("--only <name>", "host this specialist of the team alone, as an A2A agent")
  .action(async (options) => (await import("./serve.ts")).serve(options));

addCasesCommands(program);

program
  .command("init")
  .description("start a team here, with a tool, a document, a scenario and a langgraph.json")
  .argument(
    "[name]",
    "the team's name, or its title in any script; a team that is in ./teams gets only the files for Studio",
    "starter",
  )
  .action(async (name) => (await import("./init.ts")).init(name));

program
  .command("mcp")
  .description("offer teams and their specialists as MCP tools, over standard input and output")
  .option("--team <team>", TEAMS_HELP, collect)
  .action(async (options) => (await import("./mcp.ts")).mcp(options));

program
  .command("doctor")
  .description("check the model, and each team's tools, documents and remote agents")
  .option("--team <team>", TEAMS_HELP, collect)
  .action(async (options) => (await import("./doctor.ts")).doctor(options));

program
  .command("graph")
  .description("print a team's graph as Mermaid")
  .option("--team <team>", TEAM_HELP, DEFAULT_TEAM)
  .option("--review", "draw the graph with review on")
  .option("--no-review", "draw the graph with review off")
  .option("--xray", "also draw the steps inside each specialist")
  .action(async (options) => (await import("./graph.ts")).graph(options));

// It is not an error when a program such as `head` closes the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else (await import("./report-error.ts")).reportError(error);
}
