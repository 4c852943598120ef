import { configureModels } from "./configure-models.ts";
import type { Model, Models } from "./model.ts";

export interface ModelOptions {
  /** One model for everyone, or what `configureModels` gives. Default: the model that the environment configures. */
  models?: Model | Models;
}

/** One for the process, so that all who use the default share each endpoint's limiter. */
let configured: Models | undefined;
/** Compiled graphs are kept for each `Models`, so a model must always give the same one. */
const wrapped = new WeakMap<Model, Models>();

export async function resolveModels(given: ModelOptions["models"]): Promise<Models> {
  if (typeof given === "function") return given;
  if (!given) {
    const fresh = configured ?? (await configureModels());
    configured ??= fresh;
    return configured;
  }
  const models = wrapped.get(given) ?? (() => given);
  wrapped.set(given, models);
  return models;
}
