// Chrome and its kin, Chromium, Firefox, Safari and Edge.
const BROWSERS_OWN =
  /^https:\/\/(fcm\.googleapis\.com|jmt17\.google\.com|([a-z\d-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))$/;

/**
 * A browser names the address that Insula will post to, so it is outside input: only a known push service's is taken,
 * or one at an origin that the owner listed.
 */
export function atPushService(endpoint: string, listed: readonly string[]): boolean {
  if (!URL.canParse(endpoint)) return false;
  const { origin, protocol, username, password } = new URL(endpoint);
  if (username || password || !/^https?:$/.test(protocol)) return false;
  return BROWSERS_OWN.test(origin) || listed.some((service) => new URL(service).origin === origin);
}
