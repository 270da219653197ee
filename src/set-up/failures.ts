/** What the daemon would only wait out is, in set-up, most likely a slip. */
const REMEDIES: [cause: RegExp, remedy: string][] = [
  [/no connection: (ENOTFOUND|EAI_AGAIN)/, "No server has that name: check its spelling, and the network."],
  [/no connection: (ECONNREFUSED|UND_ERR_CONNECT_TIMEOUT)/, "Nothing answers there: check the address and its port."],
  [/no connection: ERR_SSL_WRONG_VERSION/, "That port does not speak HTTPS: check it, or write http://."],
];

/** A failure as a whole sentence, with its remedy. */
export function inSentences(failure: string): string {
  const sentence = failure.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");
  const remedy = REMEDIES.find(([cause]) => cause.test(failure))?.[1];
  return remedy ? `${sentence} ${remedy}` : sentence;
}
