/** The nodes that a run passed through, one line for each step, as LangGraph itself reports them. */
export async function pathOf(graph, input, config = {}) {
  const steps = new Map();
  for await (const { type, step, payload } of await graph.stream(input, { ...config, streamMode: "debug" })) {
    if (type === "task") steps.set(step, [...(steps.get(step) ?? []), payload.name]);
  }
  return [...steps.values()].map((nodes) => nodes.sort().join(" + "));
}

export const chat = (content) => ({ messages: [{ role: "user", content }] });
