const here = (file) => new URL(file, import.meta.url).href;

export const services = [here("../children.mjs")];
export const contenders = [
  { name: "plain-loop", module: here("plain-loop.mjs") },
  { name: "lg-supervisor", module: here("langgraph-supervisor.mjs") },
  { name: "langchain-agent", module: here("langchain-agent.mjs") },
  { name: "openai-agents", module: here("openai-agents.mjs") },
  { name: "mastra", module: here("mastra.mjs") },
  { name: "openai-agents-tuned", module: here("openai-agents-tuned.mjs") },
];
