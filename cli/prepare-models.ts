import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { configureModels, defaultEndpoint } from "../model/configure-models.ts";
import { DEFAULT_MODEL, defaultDownload, hasEngine, modelsFolder } from "../model/embedded/choose-model.ts";
import { type DownloadProgress, partialBytes } from "../model/embedded/download.ts";
import { type Engine, type EngineFacts, engineFor } from "../model/embedded/engine.ts";
import { showBytes } from "../model/embedded/memory.ts";
import type { Models } from "../model/model.ts";
import { plain } from "../model/plain.ts";
import { errorColors, printProgress, roughly } from "./terminal.ts";

const FRAME_MS = 200;
const BAR_WIDTH = 20;

/**
 * Returns the models for a command that is about to use them. An embedded model is downloaded and loaded first, so that
 * a problem with it stops the command instead of failing a case. With `offer`, a person who has no model is asked
 * whether to download one.
 */
export async function prepareModels({ offer = true } = {}): Promise<Models> {
  const { env } = process;
  if (defaultEndpoint()) return configureModels();
  if (offer && mayOffer() && (await offerDefault())) env.PLENUM_MODEL = "embedded";
  const models = await configureModels();
  const engine = engineFor(env);
  if (engine) await startEngine(engine);
  return models;
}

const declinedFile = () => join(modelsFolder(process.env), "declined");

function mayOffer(): boolean {
  const { env, stdin, stderr } = process;
  const isAttended = stdin.isTTY && stderr.isTTY && !env.CI;
  const isUnset = !env.PLENUM_MODEL?.trim() && !env.OPENAI_MODEL?.trim() && !engineFor(env);
  return isAttended && isUnset && hasEngine() && !existsSync(declinedFile());
}

async function offerDefault(): Promise<boolean> {
  const { name, address, bytes, licence } = DEFAULT_MODEL;
  const fetched = partialBytes(defaultDownload(process.env));
  printProgress(
    [
      "No model is set. Plenum can download a small one, and run it on this machine.\n",
      `  Model    ${name} (${address})`,
      `  Size     ${showBytes(bytes)}${fetched ? `, of which ${showBytes(fetched)} is already here` : ""}`,
      `  Licence  ${licence}`,
      `  Folder   ${plain(modelsFolder(process.env))}\n`,
    ].join("\n"),
  );
  const answer = await askYesOrNo(errorColors.bold("Download it? [Y/n] "));
  if (answer === false) {
    // If the file cannot be written, the offer is simply made again next time.
    await mkdir(modelsFolder(process.env), { recursive: true })
      .then(() => writeFile(declinedFile(), "Delete this file, and Plenum will offer its default model again.\n"))
      .catch(() => {});
    printProgress("You will not be asked again. To get it later, set PLENUM_MODEL=embedded.\n");
  }
  return answer === true;
}

/**
 * Returns undefined if the input ends before an answer. The terminal stays in its usual mode, so Ctrl-C ends the
 * command.
 */
async function askYesOrNo(prompt: string): Promise<boolean | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, terminal: false, prompt });
  try {
    lines.prompt();
    for await (const line of lines) {
      const answer = line.normalize("NFKC").trim();
      if (/^(y|yes|n|no|)$/i.test(answer)) return !/^n/i.test(answer);
      lines.prompt();
    }
    printProgress();
    return undefined;
  } finally {
    lines.close();
  }
}

/**
 * Starts the engine, and shows any download on stderr. A terminal gets one line that is redrawn, and a pipe gets a line
 * for each tenth.
 */
export async function startEngine(engine: Engine): Promise<EngineFacts> {
  const name = plain(engine.model.name);
  const { stderr } = process;
  const draw = stderr.isTTY ? (await import("log-update")).createLogUpdate(stderr, { showCursor: true }) : undefined;
  let latest: DownloadProgress | undefined;
  let first: { done: number; at: number } | undefined;
  const stageOf = ({ step, done, total }: DownloadProgress) => `${step} ${Math.floor((10 * done) / total)}`;

  function lineOf({ step, done, total }: DownloadProgress): string {
    if (step === "checking") return `Checking and loading ${name}`;
    const amount = `${Math.floor((100 * done) / total)}%, ${showBytes(done)} of ${showBytes(total)}`;
    if (step === "waiting") return `Another process is downloading ${name}: ${amount}`;
    first ??= { done, at: performance.now() };
    const pace = (performance.now() - first.at) / (done - first.done);
    const left = done > first.done && done < total ? `, ${roughly(pace * (total - done))} left` : "";
    const bar = draw ? ` ${"█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░")}` : ":";
    return `${name}${bar} ${amount}${left}`;
  }

  const timer = draw && setInterval(() => draw(latest ? lineOf(latest) : `Loading ${name}`), FRAME_MS);
  try {
    return await engine.start((progress) => {
      if (!latest) (draw?.persist ?? printProgress)(`Downloading ${name} to ${plain(modelsFolder(process.env))}`);
      if (!draw && (!latest || stageOf(latest) !== stageOf(progress))) printProgress(lineOf(progress));
      latest = progress;
    });
  } finally {
    clearInterval(timer);
    draw?.clear();
  }
}
