import type { TeamView } from "../../contracts/api.ts";
import { t } from "../i18n/translate.ts";
import { wordsFor } from "../ui/words.ts";

interface Chosen {
  grounding: string[];
  tools: string[];
}

export function ToolChoices({
  team,
  grounding,
  tools,
  onChange,
}: Chosen & { team: TeamView; onChange(chosen: Chosen): void }) {
  const offered = team.tools;
  const { given } = wordsFor(team);
  // A role's file may also name tools by a pattern, such as files/*.
  const patterns = [...new Set([...grounding, ...tools])]
    .filter((name) => !offered.some((tool) => tool.name === name))
    .map((name) => ({ name, description: t("Named in the specialist's file."), grounding: grounding.includes(name) }));
  const choices = [...offered, ...patterns];

  function choose(name: string, use: string) {
    const listed = (list: string[], key: string) => [
      ...list.filter((other) => other !== name),
      ...(use === key ? [name] : []),
    ];
    onChange({ grounding: listed(grounding, "grounding"), tools: listed(tools, "tools") });
  }

  return (
    <fieldset className="field">
      <legend>{t("Tools")}</legend>
      {choices.length === 0 ? (
        <p className="hint">{t("This team has no tools. A developer adds them in its files.")}</p>
      ) : (
        <div className="card list">
          {choices.map(({ name, description, grounding: canGround }) => (
            <div key={name}>
              <span className="grow">
                {given(name)} <code>{name}</code>
                <span className="hint clamp">{description}</span>
              </span>
              <select
                aria-label={t("Use of {{tool}}", { tool: name })}
                value={grounding.includes(name) ? "grounding" : tools.includes(name) ? "tools" : ""}
                onChange={(event) => choose(name, event.target.value)}
              >
                <option value="">{t("Off")}</option>
                <option value="tools">{t("When the model asks")}</option>
                {canGround && <option value="grounding">{t("Before every answer")}</option>}
              </select>
            </div>
          ))}
        </div>
      )}
    </fieldset>
  );
}
