import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { PlenumError } from "../contracts/errors.ts";
import { givenSource } from "./chat-source.ts";
import { configureModels } from "./configure-models.ts";
import { Connection } from "./connection.ts";
import { Limiter } from "./limiter.ts";
import type { Model, Models } from "./model.ts";
import { modelOf } from "./model-of.ts";
import { readSettings } from "./settings.ts";

export interface ModelOptions {
  /** One model for everyone, or what `configureModels` gives. Default: the model that the environment configures. */
  models?: Model | BaseChatModel | Models;
}

/** The default models are configured once per process, so that all their users share each endpoint's limiter. */
let configured: Models | undefined;
/** Compiled graphs are kept for each `Models`, so a model must always give the same one. */
const wrapped = new WeakMap<Model, Models>();
const adapted = new WeakMap<BaseChatModel, Model>();
const limiters = new Map<string, Limiter>();

/** A LangChain chat model always gives the same `Model`, which keeps the chat model and its key out of sight. */
export function toModel(given: Model | BaseChatModel): Model {
  if (typeof (given as Model).write === "function") return given as Model;
  const chat = given as BaseChatModel;
  if (typeof chat.stream !== "function") {
    throw new PlenumError(
      "bad_settings",
      "A model must be a LangChain chat model, such as new ChatOpenAI({ model }), or one from configureModels().",
    );
  }
  const model = adapted.get(chat) ?? adapt(chat);
  adapted.set(chat, model);
  return model;
}

function adapt(chat: BaseChatModel): Model {
  const [source, settings] = [givenSource(chat), readSettings(process.env)];
  const limiter = limiters.get(source.address.baseUrl) ?? new Limiter(settings.concurrency);
  limiters.set(source.address.baseUrl, limiter);
  return modelOf(new Connection(source, limiter, settings));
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
