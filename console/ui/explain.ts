import { type ErrorCode, type Failure, messageOf } from "../../contracts/errors.ts";
import { languageTag } from "../../contracts/language.ts";
import { language, t } from "../i18n/translate.ts";

const causes = (): Record<ErrorCode, string> => ({
  bad_request: t("The input was not accepted"),
  unreadable_document: t("A file could not be read"),
  unauthorized: t("You are not signed in"),
  forbidden: t("You are not allowed to do this"),
  not_found: t("It was not found"),
  unknown_team: t("There is no such team"),
  conflict: t("It conflicts with how things are now"),
  too_large: t("It is too large"),
  busy: t("Plenum is busy"),
  bad_settings: t("A setting is wrong"),
  bad_team: t("The team has a fault"),
  bad_scenario: t("The scenario has a fault"),
  storage_failed: t("It could not be stored"),
  damaged_case: t("The stored case is damaged"),
  model_unreachable: t("The model could not be reached"),
  model_refused: t("The model server refused"),
  model_failed: t("The model failed"),
  model_invalid_reply: t("The model's reply could not be used"),
  context_exceeded: t("It is too long for the model"),
  tool_failed: t("A tool failed"),
  agent_failed: t("A specialist failed"),
  no_answer: t("There was no answer"),
  canceled: t("Canceled"),
  internal: t("Something went wrong in Plenum"),
});

/** Describes an error code in a few words. It returns undefined for the console's own codes. */
export const causeOf = (code: string): string | undefined => causes()[code as ErrorCode];

const isFailure = (error: unknown): error is Failure =>
  typeof error === "object" && error !== null && "code" in error && "message" in error;

/** Words an error for its reader. In Japanese and Korean, an English message gets a translated cause first. */
export function explain(error: unknown): string | undefined {
  if (!error) return undefined;
  const { code, message } = isFailure(error) ? error : { code: "", message: messageOf(error) };
  const cause = language() !== "en" && !languageTag(message) && causeOf(code);
  return cause ? `${cause}: ${message}` : message;
}
