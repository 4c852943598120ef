import type { FactValues } from "../../contracts/facts.ts";
import type { TeamSnapshot } from "../../contracts/team.ts";
import { Labelled } from "../ui/fields.tsx";
import { labelOf, wordsOf } from "../ui/format.ts";

type Schemas = NonNullable<TeamSnapshot["facts"]>;

/** The part of JSON Schema that a form can show. */
interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  enum?: unknown[];
  items?: Schema;
  format?: string;
  title?: string;
  description?: string;
  default?: unknown;
}

/** What is typed in each fact's field. A blank one is not given. */
export type FactTexts = Record<string, string>;

/** Null is said with a blank field, so a schema's other branch is the one that counts. */
function withoutNull(schema: Schema = {}): Schema & { type?: string } {
  const branches = schema.anyOf?.filter(({ type }) => type !== "null");
  const whole = { ...(branches?.length === 1 && branches[0]), ...schema };
  return { ...whole, type: [whole.type].flat().find((type) => type !== "null") };
}

export const factLabel = (schemas: Schemas | undefined, name: string) =>
  withoutNull(schemas?.[name]).title ?? labelOf(name);

/** The server reads a fact from such text, by the fact's schema. */
export const textOfFact = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** The facts that the team still has. A blank field gives null, which takes a fact back. */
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
  return (
    <div className="fact-fields">
      {Object.entries(schemas).map(([name, whole]) => {
        const schema = withoutNull(whole);
        const control = {
          value: texts[name] ?? "",
          onChange: (event: { target: { value: string } }) => onChange({ [name]: event.target.value }),
          title: schema.description,
        };
        return (
          <Labelled key={name} label={factLabel(schemas, name)}>
            {controlFor(schema, control)}
          </Labelled>
        );
      })}
    </div>
  );
}

function controlFor(schema: ReturnType<typeof withoutNull>, control: object) {
  const blank = schema.default == null ? "" : `${wordsOf(schema.default)}, if not given`;
  const options = schema.type === "boolean" ? [true, false] : schema.enum?.filter((option) => option !== null);
  if (options) {
    return (
      <select {...control}>
        <option value="">{blank || "Not given"}</option>
        {options.map((option) => (
          <option key={textOfFact(option)} value={textOfFact(option)}>
            {wordsOf(option)}
          </option>
        ))}
      </select>
    );
  }
  if (schema.type === "array")
    return (
      <textarea
        className="short"
        placeholder={schema.items?.type === "object" ? "A list, in JSON" : "With commas between"}
        {...control}
      />
    );
  if (schema.type === "number" || schema.type === "integer") {
    return <input type="number" step={schema.type === "integer" ? 1 : "any"} placeholder={blank} {...control} />;
  }
  return <input type={schema.format === "date" ? "date" : "text"} placeholder={blank} {...control} />;
}
