// The real hosting code around an agent whose tasks follow a script and are kept in memory.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { Message, Task } from "@a2a-js/sdk";
import express from "express";
import { asksForCard, hostAgents, sendCard } from "../../a2a-servers/hosting/host-agents.ts";
import { artifactEvent, statusEvent, statusJson } from "../../a2a-servers/hosting/task-events.ts";
import { isFinal, stateOf } from "../../a2a-servers/parts.ts";
import { PlenumError, toFailure } from "../../contracts/errors.ts";

/** `script(message)` gives the parts of a direct reply as `{reply}`, or a function that works on the task. */
export async function hostScript(script) {
  const entries = new Map();
  const changes = new EventEmitter().setMaxListeners(0);
  const find = (id) => entries.get(id) ?? Promise.reject(new PlenumError("not_found", "No such task."));

  function publish(entry, event) {
    if (isFinal(stateOf(entry.task.status))) return;
    const { status = entry.task.status, artifact } = event.payload.value;
    entry.task = { ...entry.task, status, artifacts: [...entry.task.artifacts, ...(artifact ? [artifact] : [])] };
    entry.events.push(event);
    changes.emit("change");
  }

  function feedOf(entry) {
    let next = entry.events.length;
    async function* updates(signal) {
      while (!signal.aborted && (next < entry.events.length || !isFinal(stateOf(entry.task.status)))) {
        if (next < entry.events.length) yield entry.events[next++];
        else await once(changes, "change", { signal }).catch(() => {});
      }
    }
    return { task: entry.task, updates };
  }

  const agent = {
    async send(message) {
      const work = script(message);
      const ids = { taskId: message.taskId || randomUUID(), contextId: message.contextId || randomUUID() };
      const { taskId: id, contextId } = ids;
      if (work.reply)
        return Message.fromJSON({ messageId: randomUUID(), role: "ROLE_AGENT", contextId, parts: work.reply });
      const entry = entries.get(id) ?? {
        ids,
        events: [],
        task: Task.fromJSON({ id, contextId, status: statusJson(ids, "SUBMITTED") }),
      };
      entries.set(id, entry);
      entry.task = { ...entry.task, history: [...entry.task.history, { ...message, ...ids }] };
      if (message.taskId) publish(entry, statusEvent(ids, "WORKING"));
      const feed = feedOf(entry);
      void work({
        status: (state, parts) => publish(entry, statusEvent(ids, state, parts)),
        artifact: (parts, chunk) => publish(entry, artifactEvent(ids, "answer", parts, chunk)),
      });
      return feed;
    },
    open: async (id) => feedOf(await find(id)),
    cancel: async (id) => publish(entries.get(id), statusEvent(entries.get(id).ids, "CANCELED")),
    async list({ contextId, pageSize, pageToken }) {
      const all = [...entries.values()]
        .map(({ task }) => task)
        .filter((task) => !contextId || task.contextId === contextId);
      const end = Number(pageToken) + pageSize;
      const tasks = all
        .toSorted((a, b) => b.status.timestamp.localeCompare(a.status.timestamp))
        .slice(end - pageSize, end);
      return { tasks, nextPageToken: end < all.length ? String(end) : "", totalSize: all.length };
    },
  };

  const answer = hostAgents({ report: toFailure });
  const facts = {
    name: "scripted",
    description: "Follows a script.",
    examples: [],
    needsToken: false,
    takesTasks: false,
  };
  const server = express()
    .use("/agents/scripted", (request, response) =>
      asksForCard(request) ? sendCard(request, response, { ...facts, url }) : answer(request, response, agent),
    )
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/agents/scripted`;
  return { url, agent, close: () => server.close().closeAllConnections() };
}
