// `npm run build` runs this.
import { copyAssets } from "./assets.ts";

copyAssets();
