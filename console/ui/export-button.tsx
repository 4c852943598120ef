import { Download } from "lucide-react";
import { type ComponentProps, useState } from "react";
import type { SheetFormat } from "../../contracts/batch.ts";
import { t } from "../i18n/translate.ts";
import { Modal } from "./modal.tsx";

type Props = { heading: string; onChoose(format: SheetFormat): void } & ComponentProps<"button">;

/** A button that asks which kind of sheet to save. */
export function ExportButton({ heading, onChoose, ...button }: Props) {
  const [asking, setAsking] = useState(false);
  function choose(format: SheetFormat) {
    setAsking(false);
    onChoose(format);
  }
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-label={heading}
        title={heading}
        onClick={() => setAsking(true)}
        {...button}
      />
      {asking && (
        <Modal kind="dialog" title={heading} onClose={() => setAsking(false)}>
          <p className="muted">{t("Each case gets a row, with its recommendation, doubts, decision and link.")}</p>
          <div className="row end">
            <button type="button" className="button" onClick={() => choose("csv")}>
              <Download /> {t("CSV file")}
            </button>
            <button type="button" className="button primary" onClick={() => choose("xlsx")}>
              <Download /> {t("Excel workbook (XLSX)")}
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
