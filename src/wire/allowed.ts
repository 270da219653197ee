import ipaddr from "ipaddr.js";
import { UsageError } from "../events/errors.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

/** `name` is a host's, `*.` and a domain's, or `*` for any. It lets in public addresses alone. */
type Rule = { port?: number } & ({ name: string } | { range: Range });

const NAME = /^(\*\.)?([a-z\d]([-a-z\d]*[a-z\d])?\.)+[a-z][-a-z\d]*$/;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Only the usual spellings count: others, such as 0x7f.1, mean different things to different programs. */
const addressIn = (host: string): Address | undefined =>
  ipaddr.IPv4.isValidFourPartDecimal(host) || ipaddr.IPv6.isValid(host) ? ipaddr.process(host) : undefined;

const within = (address: Address, range: Range) => address.kind() === range[0].kind() && address.match(range);

const isPublic = (address: Address) =>
  address.range() === "unicast" && (address.kind() === "ipv4" || within(address, GLOBAL_IPV6));

function ruleIn(entry: string): Rule {
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([^:]+)):(\d{1,5})$/.exec(entry) ?? [];
  const where = (bracketed ?? plain ?? entry).toLowerCase();
  const port = digits === undefined ? undefined : Number(digits);
  const [start = "", bits] = where.split("/");
  const address = addressIn(start);
  if (address && bits === undefined) return { port, range: [address, address.kind() === "ipv4" ? 32 : 128] };
  if (address && ipaddr.isValidCIDR(where)) return { port, range: ipaddr.parseCIDR(where) };
  if (where === "public") return { port, name: "*" };
  if (NAME.test(where)) return { port, name: where };
  throw new UsageError(
    `INSULA_FLEET_ALLOW holds ${JSON.stringify(entry.slice(0, 60))}. Give each entry as public, a public host's name, ` +
      "*.example.com, an IP address or a range like 10.1.0.0/16, with or without a :port.",
  );
}

const names = (name: string, host: string) =>
  name === "*" || name === host || (name.startsWith("*.") && host.endsWith(name.slice(1)));

/** The operator's list of where owners' settings may lead. What it does not name is refused. */
export class AllowList {
  readonly #rules: Rule[];

  constructor(entries: readonly string[]) {
    this.#rules = entries.map(ruleIn);
  }

  /** Whether a host may be reached at one of its addresses. Without one, whether any address could do. */
  allows(given: string, port: number, resolved?: string): boolean {
    const host = given.toLowerCase().replace(/^\[|\]$|\.$/g, "");
    const address = addressIn(resolved ?? host);
    if (resolved !== undefined && !address) return false;
    return this.#rules.some((rule) => {
      if (rule.port !== undefined && rule.port !== port) return false;
      if ("range" in rule) return !address || within(address, rule.range);
      return names(rule.name, host) && (!address || isPublic(address));
    });
  }
}

export const portOf = ({ port, protocol }: Pick<URL, "port" | "protocol">): number =>
  Number(port || (protocol === "https:" ? 443 : 80));
