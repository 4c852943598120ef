import type { ModelList } from "../contracts/api.ts";
import { toFailure } from "../contracts/errors.ts";
import type { Endpoint } from "../contracts/team.ts";
import { listModels } from "../model/ask-server.ts";
import type { Model } from "../model/model.ts";

/** The default model, and the others on its server. */
export async function offeredModels(model: Model | null, endpoint?: Endpoint): Promise<ModelList> {
  if (!model || !endpoint) return { models: model ? [model.name] : [], error: null };
  try {
    return { models: [...new Set([model.name, ...(await listModels(endpoint))])], error: null };
  } catch (error) {
    return { models: [model.name], error: toFailure(error) };
  }
}
