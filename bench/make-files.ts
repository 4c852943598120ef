// Makes files of any size for the benchmarks. Files with different seeds hold different figures.
import { createCanvas, PDFDocument } from "@napi-rs/canvas";
import { makeDocx, makePdf, paragraph } from "../test/documents/make-files.ts";

const times = <Item>(length: number, make: (at: number) => Item) => Array.from({ length }, (_, at) => make(at));
const sentence = (at: number) => `The adjuster saw the room and put the cost of repair at ${at * 7}.50 in all.`;

/** A4 at 200 dots to the inch, with 30 lines and 30 figures on each page. */
function scan(pages: number, seed: number): Buffer {
  const pdf = new PDFDocument();
  for (let page = 0; page < pages; page++) {
    const canvas = createCanvas(1654, 2339);
    const context = canvas.getContext("2d");
    context.font = "32px sans-serif";
    for (let line = 0; line < 30; line++) context.fillText(sentence(seed + page + line), 150, 200 + 60 * line);
    (pdf.beginPage(595, 842) as unknown as typeof context).drawImage(canvas, 0, 0, 595, 842);
    pdf.endPage();
  }
  return pdf.close();
}

function csv(megabytes: number, seed: number): Buffer {
  const row = (at: number) => `Dining chair ${1e6 + at},Living room,2024-03-14,${100 + ((seed + at) % 900)}.50\n`;
  return Buffer.from(`Item,Room,Bought,Value\n${times(megabytes * 20_000, row).join("")}`);
}

const pdf = (pages: number, seed: number) =>
  Buffer.from(makePdf(times(pages, () => times(40, (at) => sentence(seed + at)).join("\n"))));

const docx = (pages: number, seed: number) =>
  makeDocx(times(pages * 40, (at) => paragraph(sentence(seed + at))).join(""));

export const FILE_MAKERS = {
  csv: { name: "items.csv", unit: "MB", make: csv },
  pdf: { name: "report.pdf", unit: "pages", make: pdf },
  docx: { name: "report.docx", unit: "pages", make: docx },
  scan: { name: "scan.pdf", unit: "pages", make: scan },
};
