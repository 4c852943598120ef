import { t } from "../i18n/translate.ts";

/** The name by which files and programs know a team or a role. People need only its title. */
export function IdLine({ name, disabled, onChange }: { name: string; disabled?: boolean; onChange(): void }) {
  return (
    <span className="row hint id-line">
      <code>{name}</code>
      <button
        type="button"
        className="link"
        disabled={disabled}
        title={disabled ? t("Save or discard your changes first") : undefined}
        onClick={onChange}
      >
        {t("Change the ID")}
      </button>
    </span>
  );
}
