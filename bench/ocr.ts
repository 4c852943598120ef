// Draws receipts with known figures, spoils them as a scanner or a phone would, and counts what OCR makes of the figures.
// Usage: npx tsx bench/ocr.ts [receipts for each language and quality] [seed] [folder to keep them in]
// It needs fonts for Japanese and Korean, such as Noto CJK.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { readDocument } from "../documents/read-document.ts";

const [count = "2", start = "1", folder] = process.argv.slice(2);
let seed = Number(start) * 7919;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
const whole = () => (Math.ceil(10 ** (2 + 3.5 * random())) * 10).toLocaleString("en-US");

const RECEIPTS = {
  English: {
    title: "Marsh Lane Builders, final invoice",
    items: ["Site visit", "Roof tiles", "Scaffold hire", "Gutter repair", "Waste removal", "Amount payable"],
    price: () => (10 ** (1 + 3 * random())).toLocaleString("en-US", { style: "currency", currency: "USD" }),
  },
  Japanese: {
    title: "屋根修理工事の請求書",
    items: ["現地調査", "屋根材", "足場の設置", "雨どい修理", "廃材処分", "請求金額"],
    price: () => `${whole()}円`,
  },
  Korean: {
    title: "지붕 수리 공사 청구서",
    items: ["현장 조사", "지붕 자재", "비계 설치", "배수관 수리", "폐기물 처리", "청구 금액"],
    price: () => `${whole()}원`,
  },
};
/** `size` is the type's, in pixels, and `tilt` is the most degrees either way. */
const QUALITIES = {
  scan: { size: 30, tilt: 1, blur: 0.6, shadow: 0, noise: 8, turns: 1 },
  photo: { size: 24, tilt: 6, blur: 1, shadow: 0.6, noise: 24, turns: 4 },
  "poor photo": { size: 14, tilt: 6, blur: 0.9, shadow: 0.6, noise: 30, turns: 1 },
};

function draw(title: string, rows: string[][], { size, tilt, blur, shadow, noise, turns }: typeof QUALITIES.scan) {
  const side = size * 40;
  const canvas = createCanvas(side, side);
  const context = canvas.getContext("2d");
  context.fillStyle = "#f4f1e8";
  context.fillRect(0, 0, side, side);
  context.save();
  context.translate(side / 2, side / 2);
  context.rotate((((2 * random() - 1) * tilt + 90 * Math.floor(random() * turns)) * Math.PI) / 180);
  context.filter = `blur(${blur}px)`;
  context.fillStyle = "#222";
  context.font = `${size}px "Noto ${random() < 0.5 ? "Sans" : "Serif"} CJK JP", sans-serif`;
  context.fillText(title, -15 * size, -10 * size);
  const isRuled = random() < 0.5;
  for (const [at, [item = "", price = ""]] of rows.entries()) {
    const y = (2 * at - 6) * size;
    context.fillText(item, -15 * size, y);
    context.fillText(price, 15 * size - context.measureText(price).width, y);
    if (isRuled) for (const x of [-16, 0]) context.strokeRect(x * size, y - 1.35 * size, 16 * size, 2 * size);
  }
  context.restore();
  const image = context.getImageData(0, 0, side, side);
  for (let at = 0; at < side * side; at++) {
    const [light, grain] = [1 - (shadow * (at % side)) / side, (random() - 0.5) * noise];
    for (let colour = at * 4; colour < at * 4 + 3; colour++)
      image.data[colour] = (image.data[colour] ?? 0) * light + grain;
  }
  context.putImageData(image, 0, 0);
  return canvas.toBuffer("image/jpeg", 75);
}

const results = [];
for (const [quality, faults] of Object.entries(QUALITIES)) {
  for (const [language, { title, items, price }] of Object.entries(RECEIPTS)) {
    const tally = {
      right: 0,
      "right, marked": 0,
      "wrong, marked": 0,
      "said unread": 0,
      "wrong or lost in silence": 0,
      labels: 0,
    };
    const before = process.cpuUsage();
    for (let at = 0; at < Number(count); at++) {
      const rows = items.map((item) => [item, price()]);
      const [name, bytes] = [`${quality} ${language} ${at}.jpg`, draw(title, rows, faults)];
      const { passages, unreadPages, unreadParts, doubtfulFigures = [] } = await readDocument(name, bytes);
      const lines = passages.flatMap(({ text }) => text.split("\n"));
      if (folder) writeFileSync(join(folder, name), bytes);
      if (folder) writeFileSync(join(folder, `${name}.txt`), [rows.join("; "), ...lines].join("\n"));
      const figuresIn = (text: string): string[] => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
      const figures = rows.map(([, shown = ""]) => figuresIn(shown)[0] ?? "");
      let marked = doubtfulFigures.filter((figure) => !figures.includes(figure)).length;
      for (const [row, figure] of figures.entries()) {
        const line = lines.find((text) => figuresIn(text).includes(figure));
        if (line?.replaceAll(" ", "").includes(items[row]?.replaceAll(" ", "") ?? "")) tally.labels++;
        if (line) tally[doubtfulFigures.includes(figure) ? "right, marked" : "right"]++;
        else if (marked-- > 0) tally["wrong, marked"]++;
        else tally[unreadPages.length || unreadParts ? "said unread" : "wrong or lost in silence"]++;
      }
    }
    const { user, system } = process.cpuUsage(before);
    results.push({
      quality,
      language,
      ...tally,
      "CPU s each": Number(((user + system) / 1e6 / Number(count)).toFixed(1)),
    });
  }
}
console.log(
  `${6 * Number(count)} figures a row. "labels" counts the right figures that are beside their item, read rightly too.`,
);
console.table(results);
