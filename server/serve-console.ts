import { join } from "node:path";
import express, { type RequestHandler, Router } from "express";
import { sendFailure } from "../a2a-servers/guard.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";

const FOLDER = join(PACKAGE_ROOT, "dist", "console");

/** The page needs no token, so that it can ask for one. Its URLs are relative, and its assets' names hold hashes. */
export function serveConsole(guards: RequestHandler[]): Router {
  const router = Router();
  router.get("/", ...guards, (request, response) => {
    const [path = ""] = request.originalUrl.split("?");
    if (!path.endsWith("/")) return response.redirect(`./${path.split("/").at(-1)}/`);
    const options = { root: FOLDER, acceptRanges: false, headers: { "Cache-Control": "no-cache" } };
    response.sendFile("index.html", options, (error) => {
      if (!error || response.headersSent) return;
      sendFailure(response, { code: "not_found", message: "The console is not built. Run: npm run build" });
    });
  });
  return router.use("/assets", express.static(join(FOLDER, "assets"), { immutable: true, maxAge: "1y" }));
}
