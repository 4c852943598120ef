export { z } from "zod";
export { type Amount, findAmounts } from "./agents/checks/find-amounts.ts";
export { type Tool, type ToolTask, tool } from "./agents/tool.ts";
export type { Finding } from "./contracts/opinion.ts";
