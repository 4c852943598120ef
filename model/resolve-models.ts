import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { adaptChatModel } from "./chat-model.ts";
import { configureModels } from "./configure-models.ts";
import type { Model, Models } from "./model.ts";

export interface ModelOptions {
  /** One model for everyone, or what `configureModels` gives. Default: the model that the environment configures. */
  models?: Model | BaseChatModel | Models;
}

/** One for the process, so that all who use the default share each endpoint's limiter. */
let configured: Models | undefined;
/** Compiled graphs are kept for each `Models`, so a model must always give the same one. */
const wrapped = new WeakMap<Model, Models>();
const adapted = new WeakMap<BaseChatModel, Model>();

/** A LangChain chat model always gives the same `Model`, which keeps the chat model and its key out of sight. */
export function toModel(given: Model | BaseChatModel): Model {
  if ("write" in given) return given;
  const model = adapted.get(given) ?? adaptChatModel(given);
  adapted.set(given, model);
  return model;
}

export async function resolveModels(given: ModelOptions["models"]): Promise<Models> {
  if (typeof given === "function") return given;
  if (!given) {
    const fresh = configured ?? (await configureModels());
    configured ??= fresh;
    return configured;
  }
  const model = toModel(given);
  const models = wrapped.get(model) ?? (() => model);
  wrapped.set(model, models);
  return models;
}
