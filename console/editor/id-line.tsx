import { t } from "../i18n/translate.ts";

/** Shows the name by which files and programs know a team or a specialist, with a button to change it. */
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
