import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import type { Request, RequestHandler, Response } from "express";
import { type Failure, PlenumError, statusOf } from "../contracts/errors.ts";

/** Who acts where no tokens are set. */
const LOCAL_CALLER = "local";

export function sendFailure(response: Response, error: Failure): void {
  if (error.code === "unauthorized") response.set("WWW-Authenticate", "Bearer");
  if (error.code === "busy") response.set("Retry-After", "1");
  response.status(statusOf(error.code).http).json({ error });
}

/** Takes a host name or an address, with or without IPv6's brackets. */
export const isLoopback = (host = ""): boolean => /^(localhost|::1|\[::1\]|(::ffff:)?127(\.\d{1,3}){3})$/i.test(host);

/**
 * Refuses a page from another origin, and a name that someone else's DNS could point here. A bare address is no such
 * name, so any passes on a connection from the network, which may have come through NAT.
 */
export function guardOrigin({ publicUrl }: { publicUrl?: string | undefined } = {}): RequestHandler {
  const own = publicUrl ? new URL(publicUrl) : null;
  const isOurs = ({ hostname }: URL, request: IncomingMessage) =>
    isLoopback(hostname) ||
    hostname === own?.hostname ||
    (!isLoopback(request.socket.localAddress) && (hostname.startsWith("[") || isIP(hostname) > 0));

  return (request, response, next) => {
    const { host = "", origin } = request.headers;
    const addressed = /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null;
    const refuse = (what: string) =>
      sendFailure(response, {
        code: "forbidden",
        message: `${what} is not this server's. If people reach it under that name, set PLENUM_PUBLIC_URL to that address.`,
      });
    if (!addressed || !isOurs(addressed, request)) return refuse(`The host ${JSON.stringify(host)}`);
    // Behind a proxy, only the public address tells whether the page came over TLS.
    const isOwnPage = (page: string) =>
      page === own?.origin || (addressed.host !== own?.host && URL.parse(page)?.host === addressed.host);
    if (origin !== undefined && !isOwnPage(origin)) {
      return refuse(`The origin ${JSON.stringify(origin)}`);
    }
    next();
  };
}

export const bearerToken = (request: IncomingMessage): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];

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
