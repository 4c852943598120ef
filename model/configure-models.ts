import { PlenumError } from "../contracts/errors.ts";
import type { Endpoint } from "../contracts/team.ts";
import { type Address, parseAddress } from "./address.ts";
import { describeModels } from "./ask-server.ts";
import { embeddedSource, serverSource } from "./chat-source.ts";
import { Connection } from "./connection.ts";
import { engineFor, MAX_SEQUENCES } from "./embedded/engine.ts";
import { Limiter } from "./limiter.ts";
import type { Model, Models } from "./model.ts";
import { modelOf } from "./model-of.ts";
import { type Environment, readSettings } from "./settings.ts";

/** The server that the settings name, if they name one. */
export function defaultEndpoint(env: Environment = process.env): Endpoint | undefined {
  const baseUrl = env.OPENAI_BASE_URL?.trim();
  return baseUrl ? { baseUrl, apiKey: env.OPENAI_API_KEY } : undefined;
}

/**
 * Call this once per process. The models that it returns share one limiter for each endpoint, and remember what each
 * server accepts.
 */
export async function configureModels(env: Environment = process.env): Promise<Models> {
  const settings = readSettings(env);
  const endpoint = defaultEndpoint(env);
  const usual = endpoint && parseAddress(endpoint);
  const usualName = env.OPENAI_MODEL?.trim();
  if (usual && !usualName) {
    const models = await describeModels(usual);
    throw new PlenumError(
      "bad_settings",
      `OPENAI_BASE_URL is set but OPENAI_MODEL is not. Set it to the name of a model at ${usual.baseUrl}.${models}`,
    );
  }
  if (usualName && !usual) {
    throw new PlenumError(
      "bad_settings",
      "OPENAI_MODEL is set but OPENAI_BASE_URL is not, and no address is assumed. Set it to the server's address, " +
        "such as http://localhost:1234/v1 or https://api.openai.com/v1.",
    );
  }

  // A server that is set wins over the embedded engine.
  const engine = usual ? undefined : engineFor(env);
  const places = Math.min(settings.concurrency, MAX_SEQUENCES);
  const embedded = engine && modelOf(new Connection(embeddedSource(engine), new Limiter(places), settings));

  const limiters = new Map<string, Limiter>();
  const models = new Map<string, Model>();

  function modelAt(address: Address, name: string): Model {
    const key = JSON.stringify([name, address]);
    const known = models.get(key);
    if (known) return known;
    const limiter = limiters.get(address.baseUrl) ?? new Limiter(settings.concurrency);
    const connection = new Connection(serverSource(name, address), limiter, settings);
    // The client is slow to load, so a server does that before its first case. Each call reports a failure to load.
    connection.load().catch(() => {});
    const model = modelOf(connection);
    limiters.set(address.baseUrl, limiter);
    models.set(key, model);
    return model;
  }

  return (own = {}) => {
    const address = own.endpoint ? parseAddress(own.endpoint, "An endpoint's baseUrl in team.yaml", "bad_team") : usual;
    // A specialist that names another model gets none, since the embedded one must not silently stand in for it.
    if (!address) return embedded && (own.model ?? embedded.name) === embedded.name ? embedded : null;
    const name = own.model ?? usualName;
    if (name) return modelAt(address, name);
    throw new PlenumError(
      "bad_team",
      `A specialist uses the endpoint ${address.baseUrl} but names no model. Add "model:" to its file.`,
    );
  };
}
