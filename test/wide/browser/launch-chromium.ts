import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.TEST_CHROMIUM || onPath.find(existsSync);
  if (!executablePath || !existsSync(executablePath)) {
    throw new Error(`The browser tests need Chromium. Put one of ${NAMES.join(", ")} on PATH, or set TEST_CHROMIUM.`);
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
