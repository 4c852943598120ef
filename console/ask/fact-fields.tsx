import { X } from "lucide-react";
import { Fragment } from "react";
import type { FactValues } from "../../contracts/facts.ts";
import type { TeamSnapshot } from "../../contracts/team.ts";
import { t } from "../i18n/translate.ts";
import { Labelled } from "../ui/fields.tsx";
import { labelOf } from "../ui/format.ts";

import { useWords, type Words } from "../ui/words.ts";

type Schemas = NonNullable<TeamSnapshot["facts"]>;

/** The part of JSON Schema that a form can show. */
interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  enum?: unknown[];
  items?: Schema;
  properties?: Schemas;
  format?: string;
  title?: string;
  description?: string;
  default?: unknown;
}

/** The text in each fact's field. A blank field means that the fact is not given. */
export type FactTexts = Record<string, string>;

/**
 * Removes null from a schema's types. A blank field stands for null, so the other type decides which control is shown.
 */
function withoutNull(schema: Schema = {}): Schema & { type?: string } {
  const branches = schema.anyOf?.filter(({ type }) => type !== "null");
  const whole = { ...(branches?.length === 1 && branches[0]), ...schema };
  return { ...whole, type: [whole.type].flat().find((type) => type !== "null") };
}

export const factLabel = (words: Words, schemas: Schemas | undefined, name: string) =>
  words.given(name) ?? withoutNull(schemas?.[name]).title ?? labelOf(name);

/** Turns a fact's value into the text of its field. The server parses such text back with the fact's schema. */
export const textOfFact = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/**
 * Turns the fields into facts, leaving out any that the team no longer has. A blank field gives null, which removes the
 * fact.
 */
export function factsIn(texts: FactTexts, schemas: Schemas = {}): FactValues {
  const known = Object.entries(texts).filter(([name]) => Object.hasOwn(schemas, name));
  return Object.fromEntries(known.map(([name, text]) => [name, text.trim() || null]));
}

interface Props {
  schemas: Schemas;
  texts: FactTexts;
  onChange(texts: FactTexts): void;
}

export function FactFields({ schemas, texts, onChange }: Props) {
  const words = useWords();
  return (
    <div className="fact-fields">
      {Object.entries(schemas).map(([name, whole]) => {
        const schema = withoutNull(whole);
        const columns = schema.items?.properties;
        if (columns) {
          const label = factLabel(words, schemas, name);
          return (
            <Rows
              key={name}
              label={label}
              columns={columns}
              text={texts[name] ?? ""}
              onChange={(text) => onChange({ [name]: text })}
            />
          );
        }
        const control = {
          value: texts[name] ?? "",
          onChange: (event: { target: { value: string } }) => onChange({ [name]: event.target.value }),
          title: words.given(`${name}.description`) ?? schema.description,
        };
        return (
          <Labelled key={name} label={factLabel(words, schemas, name)}>
            {controlFor(words, schema, control)}
          </Labelled>
        );
      })}
    </div>
  );
}

interface RowsProps {
  label: string;
  columns: Schemas;
  /** The rows as JSON, or blank for none. */
  text: string;
  onChange(text: string): void;
}

/** The fields for a fact that is a list of records, such as the items of a claim. */
function Rows({ label, columns, text, onChange }: RowsProps) {
  const words = useWords();
  const rows: FactValues[] = text ? JSON.parse(text) : [];
  const keep = (next: FactValues[]) => onChange(next.length > 0 ? JSON.stringify(next) : "");
  const blankRow = Object.fromEntries(Object.keys(columns).map((name) => [name, null]));

  function cellOf(name: string, typed: string): unknown {
    if (typed === "") return null;
    const { type } = withoutNull(columns[name]);
    if (type === "number" || type === "integer") return Number(typed);
    return type === "boolean" ? typed === "true" : typed;
  }

  return (
    <fieldset className="field rows">
      <legend>{label}</legend>
      {rows.map((row, position) => (
        <div key={position} className="row">
          {Object.keys(columns).map((name) => (
            <Fragment key={name}>
              {controlFor(words, withoutNull(columns[name]), {
                "aria-label": `${label} ${position + 1}: ${factLabel(words, columns, name)}`,
                placeholder: factLabel(words, columns, name),
                // The value must be a number, or React would rewrite "1.0" as "1" while it is being typed.
                value: typeof row[name] === "number" ? row[name] : textOfFact(row[name] ?? ""),
                onChange: ({ target }: { target: { value: string } }) =>
                  keep(rows.with(position, { ...row, [name]: cellOf(name, target.value) })),
              })}
            </Fragment>
          ))}
          <button
            type="button"
            className="button quiet icon small"
            aria-label={t("Remove row {{row}} of {{list}}", { row: position + 1, list: label })}
            onClick={() => keep(rows.toSpliced(position, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      <button
        type="button"
        className="link"
        aria-label={t("Add a row to {{list}}", { list: label })}
        onClick={() => keep([...rows, blankRow])}
      >
        {t("Add a row")}
      </button>
    </fieldset>
  );
}

function controlFor(words: Words, schema: ReturnType<typeof withoutNull>, control: object) {
  const blank = schema.default == null ? "" : t("{{value}}, if not given", { value: words.value(schema.default) });
  const options = schema.type === "boolean" ? [true, false] : schema.enum?.filter((option) => option !== null);
  if (options) {
    return (
      <select {...control}>
        <option value="">{blank || t("Not given")}</option>
        {options.map((option) => (
          <option key={textOfFact(option)} value={textOfFact(option)}>
            {words.value(option)}
          </option>
        ))}
      </select>
    );
  }
  if (schema.type === "array")
    return <textarea className="short" placeholder={t("Separate the items with commas")} {...control} />;
  if (schema.type === "number" || schema.type === "integer") {
    return <input type="number" step={schema.type === "integer" ? 1 : "any"} placeholder={blank} {...control} />;
  }
  return <input type={schema.format === "date" ? "date" : "text"} placeholder={blank} {...control} />;
}
