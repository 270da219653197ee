import type { Header } from "postal-mime";

/** How spam filters and providers write their verdict. */
const SAYS_SPAM = new Map([
  ["x-spam-flag", /^(?:yes|true)\b/i],
  ["x-spam-status", /^yes\b/i],
  ["x-spam", /^(?:yes|true|spam|high)\b/i],
  ["x-ms-exchange-organization-scl", /^[5-9]\b/],
  ["x-forefront-antispam-report", /\bSCL:[5-9]\b/],
  ["x-apple-action", /^junk\b/i],
]);

export const isMarkedSpam = (headers: Map<string, string>): boolean =>
  [...SAYS_SPAM].some(([key, verdict]) => verdict.test(headers.get(key) ?? ""));

/** dmarc.example.com and dkim.example.com are one provider. */
const providerOf = (results: string): string => (results.split(/[\s;]/, 1)[0] ?? "").split(".").slice(-2).join(".");

/**
 * Only the topmost Authentication-Results is surely the provider's own. Some write one for each check, so the search
 * goes on down while the name is the same.
 */
export function failedDmarc(headers: Header[]): boolean {
  let provider: string | undefined;
  for (const { key, value } of headers) {
    if (key !== "authentication-results") continue;
    // A comment may repeat what an earlier server found.
    const results = value
      .slice(0, 4000)
      .replace(/\([^()]*\)/g, "")
      .toLowerCase();
    provider ??= providerOf(results);
    if (providerOf(results) !== provider) return false;
    const verdict = /(?:^|;)\s*dmarc\s*=\s*(\w+)/.exec(results)?.[1];
    if (verdict) return verdict === "fail";
  }
  return false;
}
