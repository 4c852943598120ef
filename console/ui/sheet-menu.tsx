import { Menu } from "@base-ui/react/menu";
import type { ComponentProps } from "react";
import type { SheetFormat } from "../../contracts/batch.ts";
import { t } from "../i18n/translate.ts";

/** A button that asks which kind of sheet to save. */
export function SheetMenu({
  onChoose,
  ...trigger
}: { onChoose(format: SheetFormat): void } & ComponentProps<typeof Menu.Trigger>) {
  return (
    <Menu.Root>
      <Menu.Trigger {...trigger} />
      <Menu.Portal>
        <Menu.Positioner className="menu-anchor" align="end" sideOffset={6}>
          <Menu.Popup className="menu">
            <Menu.Item onClick={() => onChoose("xlsx")}>{t("Excel workbook (XLSX)")}</Menu.Item>
            <Menu.Item onClick={() => onChoose("csv")}>{t("CSV file")}</Menu.Item>
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
