import { isPair, isScalar, parseDocument, type Scalar, visit, YAMLError, type ErrorCode as YamlErrorCode } from "yaml";
import { type ErrorCode, messageOf, PlenumError } from "../contracts/errors.ts";

const REMEDIES: Partial<Record<YamlErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: "Put text that holds a colon in quotes.",
  MULTIPLE_DOCS: "Remove the second ---: a file holds one document.",
};

/**
 * Values under these keys are always text, exactly as written. So `1.50` does not become `1.5`, and `007` does not
 * become `7`.
 */
const TEXT_KEYS = new Set(
  "request name title description examples keywords stances recommendation contains lacks attach documents alwaysRead args env headers".split(
    " ",
  ),
);
/** Values under these keys keep their YAML types, and null is a meaningful value there. */
const VALUE_KEYS = new Set(["facts", "output", "context", "actions"]);

/**
 * Parses YAML that a person wrote. An empty file gives an empty object, and a key with no value is dropped. It refuses
 * text that YAML would silently cut short, such as at a #. `where` names the file in errors.
 */
export function parseYaml(text: string, code: ErrorCode, where: string): unknown {
  try {
    const document = parseDocument(text, { logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    visit(document, {
      Scalar(place, scalar, path) {
        const key = specialKeyOn(path);
        if (place === "key" || scalar.type !== "PLAIN" || !key) return;
        const loss = lossAfter(scalar, text, key);
        const line = () => text.slice(0, scalar.range?.[0]).split("\n").length;
        if (loss) throw new PlenumError(code, `${where}, line ${line()}: ${loss}`);
        if (TEXT_KEYS.has(key) && scalar.value !== null) scalar.value = scalar.source;
      },
    });
    visit(document, {
      Pair(_place, { value }, path) {
        const isEmpty = value === null || (isScalar(value) && value.value === null);
        return isEmpty && !VALUE_KEYS.has(specialKeyOn(path) ?? "") ? visit.REMOVE : undefined;
      },
    });
    return document.toJS() ?? {};
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    const remedy = error instanceof YAMLError && (pastedIn(text) ?? REMEDIES[error.code]);
    const problem = messageOf(error)
      .trimEnd()
      .replace(/; please use \S+/, "");
    throw new PlenumError(code, `${where} is not valid YAML: ${problem}${remedy ? `\n${remedy}` : ""}`);
  }
}

/**
 * Looks for characters that come along with text pasted from a web page or a chat, which YAML's own errors do not point
 * to.
 */
function pastedIn(text: string): string | undefined {
  if (/^```/m.test(text)) return "Remove the lines of ``` around it.";
  const line = text.split("\n").findIndex((each) => /^ *(\w+:|-)?[\u00a0\u3000]/.test(each)) + 1;
  return line ? `Line ${line} has a no-break or full-width space. Type an ordinary space in its place.` : undefined;
}

const specialKeyOn = (path: readonly unknown[]) =>
  path
    .flatMap((node) => (isPair(node) ? String(node.key) : []))
    .find((key) => TEXT_KEYS.has(key) || VALUE_KEYS.has(key));

/**
 * Says how YAML would cut this value short, if it would. The message quotes none of the value, which may be a secret.
 */
function lossAfter({ range, source = "" }: Scalar, text: string, key: string): string | undefined {
  const rest = text.slice(range?.[1]);
  // People put a space after the # of a real comment. In a request, though, even "claim # 4471" is probably not a
  // comment.
  if ((key === "request" && source ? /^[ \t]*#/ : /^[ \t]*#[^\s#]/).test(rest)) {
    return `YAML takes the # for the start of a comment, so the rest of this ${key} line would be lost. Put the text in quotes, or the comment on a line of its own.`;
  }
  if (/\d$/.test(source) && /^,\d/.test(rest)) {
    return 'YAML would split a number in two at its comma. Put it in quotes, as in "8,000", or put a space after the comma if it is two values.';
  }
  return undefined;
}
