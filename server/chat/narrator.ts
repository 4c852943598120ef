import type { CaseEvent } from "../../contracts/event.ts";
import { type Audience, roleTitle } from "../../contracts/labels.ts";
import { phrase } from "../../contracts/language.ts";
import type { TaskKind, TaskOutput } from "../../contracts/task.ts";
import { TURN_WORDS } from "../../contracts/turn-words.ts";
import { withdrawalLine } from "../../graphs/compose-answer.ts";
import { plain } from "../../model/plain.ts";

const SUMMARY = "summary";

const WORDS = {
  doing: phrase<TaskKind>({
    en: (kind) => ({ draft: "", critique: " reviews", revise: " answers the objections" })[kind],
    ja: (kind) => ({ draft: "", critique: "のレビュー", revise: "から異議への回答" })[kind],
    ko: (kind) => ({ draft: "", critique: "의 검토", revise: "의 이의 답변" })[kind],
  }),
  failed: phrase({ en: "Failed", ja: "失敗", ko: "실패" }),
};

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

interface Speech {
  heading: string;
  unsent: string;
  finished: boolean;
}

/**
 * Turns the specialists' parallel streams into one text that only grows, for a chat's reasoning. Whoever writes first
 * is relayed at once. The others' text waits until that one has finished, and follows under their own headings.
 */
export function createNarrator(): (event: CaseEvent) => string {
  const speeches = new Map<string, Speech>();
  let floor: Speech | undefined;
  let gap = "";
  let audience: Audience = { team: {} };

  const open = (id: string, heading: string) => speeches.set(id, { heading, unsent: "", finished: false });
  const add = (id: string, text: string, finished = false) => {
    const speech = speeches.get(id);
    if (speech) Object.assign(speech, { unsent: speech.unsent + text, finished });
  };
  const withdraw = (id: string) => {
    const speech = speeches.get(id);
    if (speech) speech.unsent = speech === floor ? withdrawalLine(audience.language) : "";
  };

  function flush(): string {
    let text = "";
    for (;;) {
      if (!floor) {
        const ready = [...speeches.values()].filter(({ unsent }) => unsent);
        floor = ready.find(({ finished }) => finished) ?? ready[0];
        if (!floor) return text;
        text += `${gap}**${floor.heading}**\n\n`;
        gap = "\n\n";
      }
      text += floor.unsent;
      floor.unsent = "";
      if (!floor.finished) return text;
      floor = undefined;
    }
  }

  return (event) => {
    if (event.type === "turn.started") audience = event;
    else if (event.type === "task.started")
      open(event.taskId, roleTitle(audience, event.agent) + WORDS.doing(audience.language, event.kind));
    else if (event.type === "text.delta") add(event.taskId, event.text);
    else if (event.type === "text.reset") withdraw(event.taskId);
    else if (event.type === "task.finished") add(event.taskId, closingOf(audience, event.output), true);
    else if (event.type === "summary.started") open(SUMMARY, capitalized(TURN_WORDS.summary(audience.language)));
    else if (event.type === "summary.delta") add(SUMMARY, event.text);
    else if (event.type === "summary.reset") withdraw(SUMMARY);
    else if (event.type === "summary.finished") add(SUMMARY, "", true);
    else return "";
    return plain(flush());
  };
}

function closingOf(audience: Audience, { critiques, reply, error }: TaskOutput): string {
  const { language } = audience;
  const verdicts = critiques.map(({ to, verdict, text }) => {
    return `- ${capitalized(TURN_WORDS.verdict(language, { to: roleTitle(audience, to), verdict }))}: ${text}`;
  });
  const remarks = [reply?.text, error && `*${WORDS.failed(language)}: ${error.message}*`].map((remark) =>
    remark ? `\n\n${remark}` : "",
  );
  return verdicts.join("\n") + remarks.join("");
}
