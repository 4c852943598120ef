import { AgentCard } from "@a2a-js/sdk";
import { FILE_TYPES } from "../../contracts/file-types.ts";
import { titleOf } from "../../contracts/labels.ts";
import type { Label } from "../../contracts/team.ts";
import { PACKAGE_VERSION } from "../../documents/package-root.ts";
import { TASK_EXTENSION } from "../task-extension.ts";

interface Skill {
  name: string;
  title?: Label;
  description: string;
  examples: string[];
}

export interface CardFacts extends Skill {
  url: string;
  needsToken: boolean;
  /** True if the agent takes a supervisor's tasks as data. */
  takesTasks: boolean;
  /** Default: one, which is the agent itself. */
  skills?: Skill[];
}

/** A specialist may have many examples for routing. A card shows only a few, since a caller may put it in a prompt. */
const EXAMPLES_SHOWN = 5;

const INTERFACES = ["1.0", "0.3"].flatMap((protocolVersion) =>
  ["JSONRPC", "HTTP+JSON"].map((protocolBinding) => ({ protocolBinding, protocolVersion })),
);

/** The card as JSON. With `old`, it also has the fields that a 0.3 caller reads. */
export function agentCard(facts: CardFacts, old: boolean): object {
  const { description, url, needsToken, takesTasks, skills = [facts] } = facts;
  const extension = {
    uri: TASK_EXTENSION,
    description: "Takes a Plenum supervisor's drafts, critiques and revisions.",
  };
  const scheme = { httpAuthSecurityScheme: { scheme: "Bearer" }, ...(old && { type: "http", scheme: "Bearer" }) };
  const security = {
    securitySchemes: { bearer: scheme },
    securityRequirements: [{ schemes: { bearer: {} } }],
    ...(old && { security: [{ bearer: [] }] }),
  };
  const additionalInterfaces = [{ url, transport: "HTTP+JSON" }];
  return {
    name: titleOf(facts),
    description,
    version: PACKAGE_VERSION,
    supportedInterfaces: INTERFACES.map((each) => ({ url, ...each })),
    capabilities: { streaming: true, pushNotifications: false, ...(takesTasks && { extensions: [extension] }) },
    defaultInputModes: [...new Set(Object.values(FILE_TYPES).map(([type]) => type)), "application/json"],
    defaultOutputModes: ["text/markdown", "text/plain", "application/json"],
    skills: skills.map(({ name, title, description, examples }) => ({
      id: name,
      name: titleOf({ name, title }),
      description,
      tags: [name],
      examples: examples.slice(0, EXAMPLES_SHOWN),
    })),
    ...(needsToken && security),
    ...(old && { url, protocolVersion: "0.3.0", preferredTransport: "JSONRPC", additionalInterfaces }),
  };
}

/** The SDK's transports need a card, but read only these fields of it. */
export const TRANSPORT_CARD: AgentCard = AgentCard.fromJSON({
  supportedInterfaces: INTERFACES,
  capabilities: { streaming: true },
});
