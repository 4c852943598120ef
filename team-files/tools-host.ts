// This is the child process in which a server runs a team folder's tools. The parent's side is in tools-process.ts.
import { addAbortListener } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { z } from "zod";
import type { Document } from "../contracts/document.ts";
import { messageOf } from "../contracts/errors.ts";
import { catchFaults } from "../tools/catch-faults.ts";
import { containTools, runGuarded } from "../tools/contain-tools.ts";
import type { ReadOptions, Tool } from "../tools/tool.ts";
import { cannotLoad, evaluateTools } from "./evaluate-tools.ts";
import type { Reply, Request, ToolsSource } from "./tools-process.ts";

/** This runs on its own thread, so that it can end the process even while a tool is in an endless loop. */
const END_WITH_PARENT = `
  setInterval(() => {
    try {
      if (process.ppid === ${process.ppid} && process.kill(process.ppid, 0)) return;
    } catch {}
    process.kill(process.pid, "SIGKILL");
  }, 1000);`;

let tools: Tool[] = [];
const files = new Map<number, Document>();
const running = new Map<number, AbortController>();
const readers = new Map<number, (answer: Extract<Request, { type: "read" }>) => void>();
let lastRead = 0;

const send = (reply: Reply) => process.send?.(reply, () => {});

/** Only the message and the stack are sent, since an error's other properties may not be serialisable. */
function sendFault(error: unknown): void {
  const fault = new Error(messageOf(error));
  if (error instanceof Error) fault.stack = error.stack;
  send({ fault });
}

async function answer(id: number, request: Request): Promise<unknown> {
  switch (request.type) {
    case "load":
      return load(request);
    case "ping":
      // Waiting for one turn of the event loop lets earlier calls start, so a call that blocks delays the reply.
      return setImmediate();
    case "cpuTime": {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    }
    case "file":
      return void files.set(request.file, { ...request.info, passages: [] });
    case "passages":
      return void files.get(request.file)?.passages.push(...request.passages);
    case "forget":
      return void files.delete(request.file);
    case "call":
      return call(id, request);
    case "read":
      return readers.get(request.read)?.(request);
    case "abort":
      return running.get(request.call)?.abort(request.reason);
    default:
      return request satisfies never;
  }
}

async function load(module: ToolsSource): Promise<void> {
  // With the channel unreferenced, Node emits `beforeExit` if the module awaits something that can never happen.
  process.channel?.unref();
  const stuck = new Promise<never>((_, reject) =>
    process.once("beforeExit", () => reject(cannotLoad(module.where, "an await at its top level never ends."))),
  );
  ({ tools } = await Promise.race([evaluateTools(module), stuck]).finally(() => process.channel?.ref()));
}

async function call(id: number, request: Extract<Request, { type: "call" }>): Promise<unknown> {
  const tool = tools.find(({ name }) => name === request.tool);
  if (!tool) throw new Error("the tools module no longer exports it.");
  const controller = new AbortController();
  const { signal } = controller;
  const attachments = request.files.flatMap((file) => files.get(file) ?? []);
  const read = <Schema extends z.ZodType>(schema: Schema, question: string, options?: ReadOptions) =>
    readFor(id, schema, question, options);
  const task = { ...request.task, attachments, signal, read };
  running.set(id, controller);
  return new Promise((resolve, reject) => {
    addAbortListener(signal, () => reject(signal.reason));
    runGuarded(tool, tool.schema.parse(request.args), task).then(resolve, reject);
  }).finally(() => running.delete(id));
}

async function readFor<Schema extends z.ZodType>(
  call: number,
  schema: Schema,
  question: string,
  options?: ReadOptions,
) {
  const read = ++lastRead;
  send({ read, call, schema: z.toJSONSchema(schema), question, options });
  const { value, error } = await new Promise<{ value?: unknown; error?: string }>((hear) => readers.set(read, hear));
  readers.delete(read);
  if (error !== undefined) throw new Error(error);
  return schema.safeParse(value).data ?? null;
}

containTools(({ cause }) => sendFault(cause));
new Worker(END_WITH_PARENT, { eval: true }).unref();
// Ctrl-C reaches the whole process group. It is ignored here, because the server needs its tools while it finishes its
// cases.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", ({ id, ...request }: Request & { id: number }) =>
  catchFaults(sendFault, () => answer(id, request))
    .then((result) => send({ id, json: JSON.stringify(result) }))
    .catch((error) => send({ id, error: messageOf(error) })),
);
