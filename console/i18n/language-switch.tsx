import { Languages } from "lucide-react";
import { chooseLanguage, LANGUAGE_NAMES, language, t } from "./translate.ts";

export function LanguageSwitch() {
  return (
    <span className="language">
      <Languages />
      <select aria-label={t("Language")} value={language()} onChange={(event) => chooseLanguage(event.target.value)}>
        {Object.entries(LANGUAGE_NAMES).map(([tag, name]) => (
          <option key={tag} value={tag} lang={tag}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}
