/// <reference types="remark-parse" />

import { type ComponentProps, memo } from "react";
import { ErrorBoundary } from "react-error-boundary";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import type { Processor } from "unified";
import { languageTag } from "../../contracts/language.ts";
import { t } from "../i18n/translate.ts";
import { keepFigures, type Mark, markCitations, markWords } from "./annotate.ts";

/** HTML is shown as text. So is "[e1]: the policy", which Markdown would take for a link definition and hide. */
const DISABLED = ["htmlFlow", "htmlText", "definition", "gfmFootnoteDefinition", "tasklistCheck", "codeIndented"];

function keepAsText(this: Processor) {
  this.data("micromarkExtensions", [...(this.data("micromarkExtensions") ?? []), { disable: { null: DISABLED } }]);
}

// A single tilde does not strike text out, because "10~20" is a range in Japanese and Korean.
const REMARK: Options["remarkPlugins"] = [
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
  remarkBreaks,
  keepAsText,
];

/** A line break in mid-sentence after a long line only marks the margin of the original document, so it is removed. */
const WRAPPED = /\n(?<=.{60}[^.!?]\n)(?=\p{Ll})/gu;
const unwrapped = (text: string) => (text.includes("```") ? text : text.replace(WRAPPED, " "));

// A text's own headings must not enter the page's outline.
const Heading = ({ children }: ComponentProps<"h1">) => <p className="heading">{children}</p>;

const COMPONENTS: Components = {
  ...{ h1: Heading, h2: Heading, h3: Heading, h4: Heading, h5: Heading, h6: Heading },
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, also by keyboard
    <div className="table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  img: ({ alt }) => (
    <span className="muted">{alt ? t("[image: {{description}}]", { description: alt }) : t("[image]")}</span>
  ),
  a: ({ href = "", children }) =>
    /^(https?:\/\/|mailto:)/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
};

interface Props {
  text: string;
  marks?: Mark[];
  /** Draws each cited id. Without it, citations stay text. */
  cite?: Components["cite"];
}

/** Renders Markdown. All Markdown in the console goes through this component. */
export const Markdown = memo(function Markdown({ text, marks = [], cite }: Props) {
  const source = unwrapped(text);
  return (
    <div className="prose" lang={languageTag(text)}>
      <ErrorBoundary resetKeys={[text]} fallback={<p className="verbatim">{text}</p>}>
        <ReactMarkdown
          remarkPlugins={REMARK}
          rehypePlugins={[[keepFigures, source], [markWords, marks], ...(cite ? [markCitations] : [])]}
          components={{ ...COMPONENTS, cite }}
        >
          {source}
        </ReactMarkdown>
      </ErrorBoundary>
    </div>
  );
});
