// Draws the figures and values that tools computed, beside the text that the model wrote.

import type { Figure } from "../../contracts/figure.ts";
import type { Evidence } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { wordsOf } from "../ui/format.ts";
import { useWords } from "../ui/words.ts";

type Of<Kind> = Extract<Figure, { kind: Kind }>;

/** The figures among a specialist's evidence, in the order in which they were found. */
export function Figures({ evidence }: { evidence: Evidence[] }) {
  const words = useWords();
  const inOrder = evidence.toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  const drawn = new Map(inOrder.map((item) => [JSON.stringify(item.figure), item]));
  return [...drawn.values()].map(
    ({ id, source, figure }) =>
      figure && (
        <figure key={id} className="figure">
          <figcaption>{figure.title ?? words.given(source) ?? source}</figcaption>
          <Drawing figure={figure} />
        </figure>
      ),
  );
}

function Drawing({ figure }: { figure: Figure }) {
  switch (figure.kind) {
    case "steps":
      return <Steps {...figure} />;
    case "bars":
      return <Bars {...figure} />;
    case "table":
      return <Table {...figure} />;
    default:
      return figure satisfies never;
  }
}

function Steps({ steps }: Of<"steps">) {
  return (
    <ol className="steps">
      {steps.map(({ at, label, detail }, position) => (
        <li key={position}>
          <span className="at">{at}</span>
          <span>
            <strong>{label}</strong>
            {detail && <span className="hint">{detail}</span>}
          </span>
        </li>
      ))}
    </ol>
  );
}

function Bars({ bars }: Of<"bars">) {
  const longest = Math.max(...bars.map(({ value }) => value)) || 1;
  return (
    <dl className="bars">
      {bars.map(({ label, value, text }, position) => {
        const style: Record<string, number> = { "--share": value / longest };
        return (
          <div key={position} style={style}>
            <dt>{label}</dt>
            <dd>{text ?? wordsOf(value)}</dd>
          </div>
        );
      })}
    </dl>
  );
}

function Table({ columns, rows }: Pick<Of<"table">, "columns" | "rows">) {
  return (
    <div className="prose">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, also by keyboard */}
      <div className="table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column, position) => (column ? <th key={position}>{column}</th> : <td key={position} />))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, position) => (
              <tr key={position}>
                {row.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The value of a fact, or of a field of an output. */
export function ValueView({ value }: { value: unknown }) {
  const words = useWords();
  if (!Array.isArray(value) || value.length === 0) return words.value(value);
  if (value.every(isRecord)) {
    const names = [...new Set(value.flatMap(Object.keys))];
    return (
      <Table columns={names.map(words.label)} rows={value.map((row) => names.map((name) => words.value(row[name])))} />
    );
  }
  return (
    <ul>
      {value.map((item, position) => (
        <li key={position}>{words.value(item)}</li>
      ))}
    </ul>
  );
}

/** A specialist's typed output. */
export function OutputFields({ output }: { output: unknown }) {
  const words = useWords();
  if (output === undefined || output === null) return null;
  // The stance is left out, because the card's heading shows it.
  const { stance: _, ...fields }: Record<string, unknown> = isRecord(output) ? output : { output };
  return (
    <dl className="values figure">
      {Object.entries(fields).map(([name, value]) => (
        <div key={name} data-wide={Array.isArray(value)}>
          <dt>{words.label(name)}</dt>
          <dd>{value === null ? t("Unknown") : <ValueView value={value} />}</dd>
        </div>
      ))}
    </dl>
  );
}
