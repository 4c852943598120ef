// The guards that every A2A host needs, including the private one. Callers are identified in server/callers.ts.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import type { RequestHandler, Response } from "express";
import { type Failure, statusOf } from "../contracts/errors.ts";

export function sendFailure(response: Response, error: Failure): void {
  if (error.code === "unauthorized") response.set("WWW-Authenticate", "Bearer");
  if (error.code === "busy") response.set("Retry-After", "1");
  response.status(statusOf(error.code).http).json({ error });
}

/** Takes a host name or an address, with or without IPv6's brackets. */
export const isLoopback = (host = ""): boolean => /^(localhost|::1|\[::1\]|(::ffff:)?127(\.\d{1,3}){3})$/i.test(host);

/** How a container names the machine that it runs on. Nobody can register a name under .internal. */
const CONTAINER_HOSTS = ["host.docker.internal", "host.containers.internal"];

/**
 * Refuses requests from a page of another origin, and requests for a host name that someone else's DNS could point
 * here. An IP address cannot be redirected like that, so any is accepted on a connection from the network, which may
 * have come through NAT.
 */
export function guardOrigin({ publicUrl }: { publicUrl?: string | undefined } = {}): RequestHandler {
  const own = publicUrl ? new URL(publicUrl) : null;
  const isOurs = ({ hostname }: URL, request: IncomingMessage) =>
    isLoopback(hostname) ||
    CONTAINER_HOSTS.includes(hostname) ||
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
