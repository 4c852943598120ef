import { createHash, timingSafeEqual } from "node:crypto";
import type { Request, RequestHandler, Response } from "express";
import { bearerToken, isLoopback, sendFailure } from "../a2a-servers/guard.ts";
import { type Caller, LOCAL, OPERATOR } from "../cases/store/access.ts";
import { readTokens } from "../cases/tokens.ts";
import type { Failure } from "../contracts/errors.ts";

const EVERYONE = "*";

/** A name, or a name and whether that person is a lead. Where `lead` is left out, `PLENUM_LEADS` says. */
type Identity = string | { name: string; lead?: boolean } | null | undefined;

/** Says who a caller is, or gives nothing to refuse the call. */
export type Identify = (request: Request) => Identity | Promise<Identity>;

const digest = (secret: string) => createHash("sha256").update(secret).digest();

/** Null when `PLENUM_TOKENS` is blank. */
export function identifyByToken(setting = ""): Identify | null {
  const tokens = readTokens(setting)?.map(({ name, secret }) => ({ name, digest: digest(secret) }));
  if (!tokens) return null;
  return (request) => {
    const given = digest(bearerToken(request) ?? "");
    return tokens.filter((token) => timingSafeEqual(token.digest, given))[0]?.name;
  };
}

/** Reads `PLENUM_LEADS`, which is `name,…` or `*`. */
export const readLeads = (setting = "") => setting.split(",").flatMap((name) => name.trim().normalize("NFC") || []);

/**
 * Returns a warning if `PLENUM_LEADS` is empty or has unknown names. That only takes rights away, so the server still
 * starts.
 */
export function warningOnLeads(leads: string[], people: string[]): string | undefined {
  if (leads.length === 0) {
    return "PLENUM_LEADS is not set, so each person sees only their own cases, and nobody can edit teams. Set it to names from PLENUM_TOKENS, or to * for everyone.";
  }
  const unknown = leads.filter((name) => name !== EVERYONE && !people.includes(name)).length;
  // A secret may have been pasted there, so the names are not quoted.
  return unknown ? `PLENUM_TOKENS lacks ${unknown} of the names in PLENUM_LEADS. Check their spelling.` : undefined;
}

/** With no way to identify callers, only connections to a loopback address get through, and each is a lead. */
export function guardCaller(identify: Identify | null, leads: string[]): RequestHandler {
  async function admit(request: Request): Promise<Caller | Failure> {
    if (!identify) {
      if (isLoopback(request.socket.localAddress)) return OPERATOR;
      return { code: "forbidden", message: "This server takes calls from the network only with PLENUM_TOKENS set." };
    }
    const identity = await identify(request);
    const { name: given, lead } = identity && typeof identity === "object" ? identity : { name: identity };
    if (!given) {
      return { code: "unauthorized", message: 'A valid token is needed. Send it as "Authorization: Bearer <secret>".' };
    }
    const name = String(given).normalize("NFC");
    if (name === LOCAL) {
      return { code: "forbidden", message: `The name "${LOCAL}" stands for the command line. Sign in under another.` };
    }
    return { name, lead: lead === undefined ? leads.includes(EVERYONE) || leads.includes(name) : lead === true };
  }

  return async (request, response, next) => {
    const caller = await admit(request);
    if ("code" in caller) return sendFailure(response, caller);
    callers.set(response, caller);
    next();
  };
}

/** Callers are not kept in `response.locals`, because an app around this one can write there too. */
const callers = new WeakMap<Response, Caller>();

/** Returns the caller that `guardCaller` admitted. On a route that needs no token, the name is empty. */
export const callerOf = (response: Response): Caller => callers.get(response) ?? { name: "", lead: false };
