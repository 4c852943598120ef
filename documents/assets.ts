import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "./package-root.ts";

/**
 * These packages take 76 MB, mostly for source maps, other builds and other models. They are therefore development
 * dependencies, and the build copies the 11 MB that Plenum uses into `dist`.
 */
const ASSETS = {
  "pdfjs-dist": ["legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs", "cmaps", "standard_fonts", "wasm"],
  "@tesseract.js-data/eng": ["4.0.0_best_int"],
  "@tesseract.js-data/jpn": ["4.0.0_best_int"],
  "@tesseract.js-data/kor": ["4.0.0_best_int"],
};
type Package = keyof typeof ASSETS;

const copied = (name: string) => join(PACKAGE_ROOT, "dist", "assets", name);
const installed = (name: string) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

/**
 * Returns the path of a file from one of those packages. Before the first build, the file is found in `node_modules`.
 */
export const assetPath = (name: Package, path: string): string =>
  join(existsSync(copied(name)) ? copied(name) : installed(name), path);

/**
 * The OCR models' packages do not include their licence, so each gets a copy of the same Apache License from PDF.js.
 */
export function copyAssets(): void {
  for (const [name, paths] of Object.entries(ASSETS)) {
    cpSync(join(installed("pdfjs-dist"), "LICENSE"), join(copied(name), "LICENSE"));
    for (const path of paths) cpSync(join(installed(name), path), join(copied(name), path), { recursive: true });
  }
}
