import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { PlenumError } from "../contracts/errors.ts";
import type { Model } from "./model.ts";

export function adaptChatModel(chat: BaseChatModel): Model {
  throw new PlenumError("bad_settings", `${chat.getName()} is a LangChain chat model, which Plenum cannot use yet.`);
}
