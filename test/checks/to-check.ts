/** The input of `checkText` for one answer to a case in a YAML file. The case's evidence becomes e1, e2 and so on. */
export const toCheck = ({ request, evidence }, text) => ({
  text,
  evidence: evidence.map((words, at) => ({ id: `e${at + 1}`, tool: "lookup", source: "source", text: words })),
  toolCalls: [],
  given: [request],
  truncated: false,
  stanceChanged: false,
});
