import { Resolver } from "node:dns/promises";
import { isIP } from "node:net";
import { Agent, buildConnector, fetch } from "undici";
import { type AllowList, portOf } from "./allowed.ts";
import { type Network, NOT_ALLOWED, type Route } from "./http.ts";

/** Every address of a name. */
export type Resolve = (name: string) => Promise<string[]>;

const failure = (code: string, message: string) => Object.assign(new Error(message), { code });

/** The system's own lookup runs on a few shared threads, which one owner's dead name server could hold. */
function overDns(): Resolve {
  const resolver = new Resolver({ timeout: 3000, tries: 2 });
  return async (name) => {
    if (name === "localhost") return ["127.0.0.1"];
    const answers = await Promise.allSettled([resolver.resolve4(name), resolver.resolve6(name)]);
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  };
}

/** A name is resolved once, and the connection is pinned to what was checked, so a second answer changes nothing. */
const routeWithin =
  (list: AllowList, resolve: Resolve): Route =>
  async (given, port) => {
    const host = given.replace(/^\[|\]$/g, "");
    if (!list.allows(host, port)) throw failure("NOT_ALLOWED", NOT_ALLOWED);
    const found = isIP(host) ? [host] : await resolve(host);
    if (found.length === 0) throw failure("ENOTFOUND", "the name has no address");
    const allowed = found.filter((address) => list.allows(host, port, address));
    const addresses = allowed.map((address) => ({ address, family: isIP(address) }));
    const [first] = addresses;
    if (!first) throw failure("NOT_ALLOWED", NOT_ALLOWED);
    return (_, { all }, answer) =>
      process.nextTick(() => (all ? answer(null, addresses) : answer(null, first.address, first.family)));
  };

/** A network on which each new connection is checked, whatever led to it: a setting, a redirect or a server's answer. */
export function confinedTo(list: AllowList, resolve = overDns()): Required<Omit<Network, "clock">> {
  const route = routeWithin(list, resolve);
  const dispatcher = new Agent({
    connect(target, connected) {
      route(target.hostname, portOf(target))
        .then((lookup) => buildConnector({ lookup })(target, connected))
        .catch((error) => connected(error, null));
    },
  });
  const confined = (...[url, init]: Parameters<typeof fetch>) => fetch(url, { ...init, dispatcher });
  return { route, fetch: confined as unknown as Network["fetch"] };
}
