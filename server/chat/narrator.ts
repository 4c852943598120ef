import type { CaseEvent } from "../../contracts/event.ts";
import type { TaskOutput } from "../../contracts/task.ts";

const SUMMARY = "summary";
const DOING = { draft: "", critique: " reviews", revise: " answers the objections" };

interface Speech {
  heading: string;
  unsent: string;
  finished: boolean;
}

/**
 * Turns parallel streams into one text that only grows. Whoever writes first has the floor and is relayed at once.
 * The others' text waits, and follows under their own headings.
 */
export function createNarrator(): (event: CaseEvent) => string {
  const speeches = new Map<string, Speech>();
  let floor: Speech | undefined;
  let gap = "";

  const open = (id: string, heading: string) => speeches.set(id, { heading, unsent: "", finished: false });
  const add = (id: string, text: string, finished = false) => {
    const speech = speeches.get(id);
    if (speech) Object.assign(speech, { unsent: speech.unsent + text, finished });
  };
  const withdraw = (id: string) => {
    const speech = speeches.get(id);
    if (speech) speech.unsent = speech === floor ? "\n\n*The text above is withdrawn.*\n\n" : "";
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
    if (event.type === "task.started") open(event.taskId, event.agent + DOING[event.kind]);
    else if (event.type === "text.delta") add(event.taskId, event.text);
    else if (event.type === "text.reset") withdraw(event.taskId);
    else if (event.type === "task.finished") add(event.taskId, closingOf(event.output), true);
    else if (event.type === "summary.started") open(SUMMARY, "Summary");
    else if (event.type === "summary.delta") add(SUMMARY, event.text);
    else if (event.type === "summary.reset") withdraw(SUMMARY);
    else if (event.type === "summary.finished") add(SUMMARY, "", true);
    else return "";
    return flush();
  };
}

function closingOf({ critiques, reply, error }: TaskOutput): string {
  const verdicts = critiques.map(({ to, verdict, text }) => {
    return `- ${verdict === "agree" ? "Agrees with" : "Objects to"} ${to}: ${text}`;
  });
  const remarks = [reply?.text, error && `*Failed: ${error.message}*`].map((remark) => (remark ? `\n\n${remark}` : ""));
  return verdicts.join("\n") + remarks.join("");
}
