import { AgentCard } from "@a2a-js/sdk";
import { PACKAGE_VERSION } from "../agents/package-root.ts";

export interface CardFacts {
  name: string;
  description: string;
  examples: string[];
  /** Where the agent takes JSON-RPC. */
  url: string;
  needsToken: boolean;
}

export function agentCard({ name, description, examples, url, needsToken }: CardFacts): AgentCard {
  const bearer = {
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
  };
  return AgentCard.fromJSON({
    name,
    description,
    version: PACKAGE_VERSION,
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true, pushNotifications: false },
    defaultInputModes: ["text/plain", "application/json"],
    defaultOutputModes: ["text/plain", "application/json"],
    skills: [{ id: name, name, description, tags: [name], examples }],
    ...(needsToken ? bearer : {}),
  });
}
