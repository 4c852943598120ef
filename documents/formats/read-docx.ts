import { DOMParser, type Document, type Element, type Node, XMLSerializer } from "@xmldom/xmldom";
import type JSZip from "jszip";
import mammoth from "mammoth";
import { enforceLimit } from "../../contracts/limits.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { all, attribute, child, countClauses, WORD } from "./docx-numbering.ts";
import { openOfficeFile, picturesIn } from "./open-office-file.ts";
import { htmlSections } from "./read-html.ts";
import { type Reader, remark } from "./reading.ts";

const XML_NODE = /<(?!\/)|=/g;
/** The namespace of a file that was saved as "Strict Open XML". */
const STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main";

/**
 * Mammoth reads only the body. So whatever it would miss, such as comments and clause numbers, is first written into
 * the body.
 */
export const readDocx: Reader = async (file) => {
  // The time that reading takes depends on the number of XML nodes, more than on the file's size.
  let nodes = 0;
  const zip = await openOfficeFile(file, (piece) => {
    nodes += piece.match(XML_NODE)?.length ?? 0;
    enforceLimit("MAX_DOCX_NODES", nodes, `The markup of ${file.name}`);
  });
  const [main] = zip.file(/^word\/document\d*\.xml$/);
  const body = await parse(main);
  if (!main || !body) throw new Error("it has no Word document in it");
  const [numbering, styles, comments] = await Promise.all(
    ["numbering", "styles", "comments"].map((part) => parse(zip.file(`word/${part}.xml`))),
  );
  keepWhatIsPrinted(body);
  spellOutFields(body, comments);
  const labelOf = countClauses(numbering, styles);
  for (const paragraph of all(body, "p")) {
    const isGone = ["del", "moveFrom"].some((change) => child(paragraph, "pPr", "rPr", change));
    const label = isGone ? "" : labelOf(paragraph);
    if (label) paragraph.insertBefore(runOf(body, `${label} `), paragraph.firstChild);
  }
  zip.file(main.name, new XMLSerializer().serializeToString(body));
  // Without the definitions, mammoth makes no lists, so the clauses are not numbered a second time.
  zip.remove("word/numbering.xml");
  const { value } = await mammoth.convertToHtml(
    { buffer: await zip.generateAsync({ type: "nodebuffer" }) },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })), includeEmbeddedStyleMap: false },
  );
  return {
    sections: [{ place: "header and footer", text: await marginsOf(zip, body) }, ...htmlSections(value)],
    unreadParts: (["charts", "diagrams", "embeddings"] as const).flatMap((folder) =>
      zip.folder(`word/${folder}`)?.file(/./).length ? notice(`part.${folder}`) : [],
    ),
    inner: await picturesIn(zip),
  };
};

async function parse(entry: JSZip.JSZipObject | null | undefined): Promise<Document | undefined> {
  const xml = (await entry?.async("string"))?.replace(/^\uFEFF/, "").replaceAll(STRICT_WORD, WORD);
  return xml ? new DOMParser().parseFromString(xml, "text/xml") : undefined;
}

function elementOf(document: Document, name: string, content?: Node): Element {
  const element = document.createElementNS(WORD, `w:${name}`);
  if (content) element.appendChild(content);
  return element;
}

const textElement = (document: Document, text: string) => elementOf(document, "t", document.createTextNode(text));
const runOf = (document: Document, text: string) => elementOf(document, "r", textElement(document, text));
const replace = (old: Node, fresh: Node) => old.parentNode?.replaceChild(fresh, old);
const isOn = (element?: Element) => Boolean(element) && !/^(0|false|off)$/.test(attribute(element) ?? "");

/** Returns one line of text for each paragraph. */
function linesIn(parent: Document | Element): string[] {
  const pieces = (paragraph: Element) => all(paragraph, "r").flatMap((run) => Array.from(run.childNodes) as Element[]);
  const textOf = ({ localName, textContent }: Element) =>
    localName === "t" ? textContent : /^(p?tab|br)$/.test(localName ?? "") ? " " : "";
  return all(parent, "p").flatMap((paragraph) => pieces(paragraph).map(textOf).join("").trim() || []);
}

/** Removes hidden text and the duplicate copy of each text box, and unwraps the elements that mammoth would skip. */
function keepWhatIsPrinted(part: Document): void {
  const copies = Array.from(part.getElementsByTagName("mc:Choice")).filter(({ parentNode }) =>
    child(parentNode, "Fallback"),
  );
  const hidden = all(part, "r").filter((run) => isOn(child(run, "rPr", "vanish")));
  for (const element of [...copies, ...hidden, ...all(part, "rt")]) element.parentNode?.removeChild(element);
  for (const wrapper of ["fldSimple", "ruby", "rubyBase", "dir", "bdo"].flatMap((name) => all(part, name))) {
    while (wrapper.firstChild) wrapper.parentNode?.insertBefore(wrapper.firstChild, wrapper);
  }
  for (const double of all(part, "dstrike").filter(isOn)) replace(double, elementOf(part, "strike"));
}

/** Turns comments, the choice in each drop-down list and equations into ordinary text. */
function spellOutFields(body: Document, comments?: Document): void {
  const byId = new Map(all(comments, "comment").map((comment) => [attribute(comment, "id"), comment]));
  for (const reference of all(body, "commentReference")) {
    const comment = byId.get(attribute(reference, "id"));
    byId.delete(attribute(reference, "id"));
    const text = comment ? ` ${remark(attribute(comment, "author"), linesIn(comment).join(" "))}` : "";
    replace(reference, textElement(body, text));
  }
  // A comment that is not attached to any text is added at the end.
  for (const comment of byId.values()) {
    const text = remark(attribute(comment, "author"), linesIn(comment).join(" "));
    all(body, "body")[0]?.appendChild(elementOf(body, "p", runOf(body, text)));
  }
  for (const list of all(body, "ddList")) {
    const chosen = all(list, "listEntry")[Number(attribute(child(list, "result") ?? child(list, "default")) ?? 0)];
    list.parentNode?.parentNode?.parentNode?.appendChild(textElement(body, attribute(chosen) ?? ""));
  }
  for (const equation of ["m:oMathPara", "m:oMath"].flatMap((name) => Array.from(body.getElementsByTagName(name)))) {
    const terms = Array.from(equation.getElementsByTagName("m:t"), ({ textContent }) => textContent);
    replace(equation, runOf(body, `[equation, without its layout: ${terms.join(" ")}]`));
  }
}

/** Returns the distinct lines of the headers, footers and watermarks that the pages use. */
async function marginsOf(zip: JSZip, body: Document): Promise<string> {
  const links = (await parse(zip.file(/^word\/_rels\/document\d*\.xml\.rels$/)[0]))?.getElementsByTagName(
    "Relationship",
  );
  const targets = new Map(Array.from(links ?? [], (link) => [link.getAttribute("Id"), link.getAttribute("Target")]));
  const lines = new Set<string>();
  for (const reference of [...all(body, "headerReference"), ...all(body, "footerReference")]) {
    if (attribute(reference, "type") === "first" && !isOn(child(reference.parentNode, "titlePg"))) continue;
    const part = await parse(zip.file(`word/${targets.get(reference.getAttribute("r:id"))?.split("/").at(-1)}`));
    if (!part) continue;
    keepWhatIsPrinted(part);
    const watermarks = Array.from(part.getElementsByTagName("v:textpath"), (mark) => mark.getAttribute("string") ?? "");
    for (const line of [...watermarks, ...linesIn(part)]) lines.add(line);
  }
  return [...lines].join("\n");
}
