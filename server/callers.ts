import { createHash, timingSafeEqual } from "node:crypto";
import type { Request, RequestHandler, Response } from "express";
import { bearerToken, isLoopback, sendFailure } from "../a2a-servers/guard.ts";
import { PlenumError } from "../contracts/errors.ts";

/** Who acts where no tokens are set. */
const LOCAL_CALLER = "local";
const MIN_SECRET_CHARACTERS = 16;

/** Gives the name under which a caller decides, or nothing to refuse the call. */
export type Identify = (request: Request) => string | null | undefined | Promise<string | null | undefined>;

const digest = (secret: string) => createHash("sha256").update(secret).digest();

/** Reads `PLENUM_TOKENS`, which is `name:secret,…`. Null when it is blank. Its errors never quote an entry. */
export function identifyByToken(setting = ""): Identify | null {
  if (!setting.trim()) return null;
  const entries = setting.split(",").filter((entry) => entry.trim());
  const refuse = (problem: string) =>
    new PlenumError("bad_settings", `PLENUM_TOKENS: ${problem}. Write it as name:secret,name:secret.`);
  if (entries.length === 0) throw refuse("it holds no token");
  const tokens = entries.map((entry, index) => {
    const [name = "", ...rest] = entry.split(":");
    const secret = rest.join(":").trim();
    if (!name.trim() || !/^[!-~]+$/.test(secret)) {
      throw refuse(`entry ${index + 1} needs a name, a colon, and a secret in ASCII with no spaces`);
    }
    if (secret.length < MIN_SECRET_CHARACTERS) {
      throw new PlenumError(
        "bad_settings",
        `PLENUM_TOKENS: the secret of entry ${index + 1} is too short. It needs at least ${MIN_SECRET_CHARACTERS} characters; ` +
          '"openssl rand -hex 24" makes one. In .env, a # starts a comment and cuts the value short, unless the value is in quotes.',
      );
    }
    return { name: name.trim(), secret, digest: digest(secret) };
  });
  if (new Set(tokens.map(({ secret }) => secret)).size < tokens.length) throw refuse("two entries share a secret");

  return (request) => {
    const given = digest(bearerToken(request) ?? "");
    return tokens.filter((token) => timingSafeEqual(token.digest, given))[0]?.name;
  };
}

/** With no way to identify callers, only connections to a loopback address get through. */
export function guardCaller(identify: Identify | null): RequestHandler {
  return async (request, response, next) => {
    const caller = identify ? await identify(request) : isLoopback(request.socket.localAddress) && LOCAL_CALLER;
    if (!caller) {
      return sendFailure(
        response,
        identify
          ? { code: "unauthorized", message: 'A valid token is needed. Send it as "Authorization: Bearer <secret>".' }
          : { code: "forbidden", message: "This server takes calls from the network only with PLENUM_TOKENS set." },
      );
    }
    response.locals.caller = caller;
    next();
  };
}

/** The name that `guardCaller` let in. */
export const callerOf = (response: Response): string => response.locals.caller;
