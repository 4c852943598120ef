import { type Canvas, createCanvas, type Image } from "@napi-rs/canvas";
import type { Box } from "../layout/fragment.ts";

const [MIN_PIXELS, MAX_PIXELS] = [2_500_000, 6_000_000];
const MAX_ENLARGEMENT = 3;
const MAX_TILT_DEGREES = 12;

export const pixelsOf = (canvas: Canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);

function blank(width: number, height: number): Canvas {
  const canvas = createCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  return canvas;
}

/** Returns a part of a picture, scaled and with a white border. */
export function crop(picture: Canvas | Image, { left, top, right, bottom }: Box, scale = 1, border = 0): Canvas {
  const [width, height] = [right - left, bottom - top];
  const canvas = blank(width * scale + 2 * border, height * scale + 2 * border);
  canvas.getContext("2d").drawImage(picture, left, top, width, height, border, border, width * scale, height * scale);
  return canvas;
}

const scaled = (picture: Canvas | Image, scale: number) =>
  crop(picture, { left: 0, top: 0, right: picture.width, bottom: picture.height }, scale);

export function rotate(picture: Canvas, degrees: number): Canvas {
  if (!degrees) return picture;
  const { width, height } = picture;
  const canvas = Math.abs(degrees) % 180 === 90 ? blank(height, width) : blank(width, height);
  const context = canvas.getContext("2d");
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((degrees * Math.PI) / 180);
  context.drawImage(picture, -width / 2, -height / 2);
  return canvas;
}

/** Brings a picture to the size that Tesseract reads best, in grey, with shadows and the paper's colour taken out. */
export function clean(picture: Canvas | Image): Canvas {
  const area = picture.width * picture.height;
  const wanted = Math.min(Math.max(area, MIN_PIXELS), MAX_PIXELS);
  const canvas = scaled(picture, Math.min(Math.sqrt(wanted / area), MAX_ENLARGEMENT));
  const image = pixelsOf(canvas);
  const small = scaled(canvas, 1 / 8);
  const blurred = blank(small.width, small.height);
  const context = blurred.getContext("2d");
  context.drawImage(small, 0, 0);
  context.filter = "blur(4px)";
  context.drawImage(small, 0, 0);
  const paper = blank(canvas.width, canvas.height);
  paper.getContext("2d").drawImage(blurred, 0, 0, canvas.width, canvas.height);
  const [{ data }, { data: around }] = [image, pixelsOf(paper)];
  const grey = (from: Uint8ClampedArray, at: number) =>
    0.3 * (from[at] ?? 0) + 0.59 * (from[at + 1] ?? 0) + 0.11 * (from[at + 2] ?? 0);
  // Decides whether the ink is dark or light. Ink is the few pixels that differ most from their surroundings.
  let lean = 0;
  for (let at = 0; at < data.length; at += 28) lean += (grey(data, at) - grey(around, at)) ** 3;
  const counts = new Uint32Array(256);
  for (let at = 0; at < data.length; at += 4) {
    const own = grey(data, at);
    const usual = grey(around, at);
    data[at] = 255 * (lean > 0 ? (275 - own) / (275 - usual) : (own + 20) / (usual + 20));
    (counts[data[at] ?? 255] as number)++;
  }
  // The contrast is stretched, so that the darkest thousandth of the pixels becomes black and the paper's grain becomes
  // white.
  let black = 0;
  for (let seen = 0; black < 190 && seen < data.length / 4000; black++) seen += counts[black] ?? 0;
  const white = 255 - 0.2 * (255 - black);
  for (let at = 0; at < data.length; at += 4) {
    data[at] = data[at + 1] = data[at + 2] = (255 * ((data[at] ?? 0) - black)) / (white - black);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/**
 * Rotates a tilted picture until its lines are level. Otherwise an amount on a receipt could end up beside the wrong
 * item. The best angle is the one at which the ink falls into the fewest rows of pixels.
 */
export function level(picture: Canvas): Canvas {
  const { data, width, height } = pixelsOf(scaled(picture, 1 / 3));
  const ink: [x: number, y: number][] = [];
  for (let at = 0; at < width * height; at++)
    if ((data[at * 4] ?? 255) < 150) ink.push([at % width, Math.floor(at / width)]);
  let best = { degrees: 0, score: 0 };
  for (let step = -5 * MAX_TILT_DEGREES; step <= 5 * MAX_TILT_DEGREES; step++) {
    const slope = Math.tan((step * Math.PI) / 900);
    const rows = new Uint32Array(height + 2 * width);
    for (const [x, y] of ink) (rows[Math.round(y - x * slope) + width] as number)++;
    const score = rows.reduce((sum, count) => sum + count * count, 0) * (step ? 1 : 1.02);
    if (score > best.score) best = { degrees: step / 5, score };
  }
  return rotate(picture, -best.degrees);
}

/** Returns a copy of the picture with the boxes painted white. */
export function without(picture: Canvas, boxes: Box[]): Canvas {
  const copy = scaled(picture, 1);
  const context = copy.getContext("2d");
  for (const { left, top, right, bottom } of boxes)
    context.fillRect(left - 4, top - 4, right - left + 8, bottom - top + 8);
  return copy;
}

/** Counts the dark pixels in a sample of the picture. */
export function inkOf(picture: Canvas): number {
  const { data } = pixelsOf(picture);
  let count = 0;
  for (let at = 0; at < data.length; at += 12) if ((data[at] ?? 255) < 150) count++;
  return count;
}

/**
 * Paints out the lines of tables. Tesseract would read them as letters, or as the frame of a picture, which it then
 * skips.
 */
export function eraseRules(picture: Canvas): Canvas {
  const { data, width, height } = pixelsOf(picture);
  const context = picture.getContext("2d");
  context.resetTransform();
  context.fillStyle = "white";
  const shortest = Math.max(width, height) / 22;
  const isInk = (x: number, y: number) => (data[(y * width + x) * 4] ?? 255) < 235;
  for (const isAcross of [true, false]) {
    const [lines, length] = isAcross ? [height, width] : [width, height];
    const inkAt = (line: number, step: number) => (isAcross ? isInk(step, line) : isInk(line, step));
    for (let line = 0; line < lines; line++) {
      for (let step = 0, run = 0; step <= length; step++) {
        if (step < length && inkAt(line, step)) run++;
        else {
          const middle = step - (run >> 1);
          // A thick dark band may hold white letters, so it is kept.
          if (
            run > shortest &&
            !(inkAt(line - 7, middle) && inkAt(line - 3, middle)) &&
            !(inkAt(line + 7, middle) && inkAt(line + 3, middle))
          ) {
            if (isAcross) context.fillRect(step - run - 1, line - 2, run + 2, 5);
            else context.fillRect(line - 2, step - run - 1, 5, run + 2);
          }
          run = 0;
        }
      }
    }
  }
  return picture;
}
