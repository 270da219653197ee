const CODES =
  "USD|EUR|GBP|CHF|CAD|AUD|NZD|BRL|MXN|ARS|CLP|COP|PEN|UYU|INR|JPY|CNY|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|SGD|HKD|AED|NGN|KES|PHP";
const SIGN = "(?:(?:US|U\\$S|AU|NZ|CA|MX|HK|AR|RD|[ACRS])\\$|[$€£¥₹₦₱])";
const NAMES =
  "euros?|eur|usd|gbp|chf|dollars?|d[oó]lar(?:es)?|dollari|bucks|pounds?|quid|pence|cents?|centavos|c[eé]ntimos|centimes|centesimi|libras?|sterline|pfund|pond|francs?|franken|franchi|reais|real|contos?|pesos?|soles|rupees|rand|yen|kr|zł|pavos|balles";
const SPACE = "[ \\u00a0\\u202f]";
// Groups of three, or India's groups of two, then the decimals or the dash that stands for none.
const FIGURE = `(?:\\d{1,3}(?:(?:[.,'’]|${SPACE})\\d{3}(?!\\d)|,\\d\\d(?=,\\d\\d)){1,4}|\\d{1,12})(?:[.,](?:\\d\\d?(?!\\d)|[-–]{1,2}))?`;
const SCALE = `(?:(?:k|m|bn|${SPACE}(?:mil|mila|million(?:en|s)?|millones|milh[õo]es|milioni|miljoen|mio\\.?|lakh)(?: d[ei])?)(?!\\p{L}))?`;

const BEFORE = `(?:${SIGN}|${CODES}|[Ee]uros?|Rs\\.?|S/\\.?|Fr\\.|R(?=\\d{3}|\\d+[.,]\\d))${SPACE}?${FIGURE}${SCALE}(?:${SPACE}(?:${CODES})(?!\\p{L}))?`;
const capitals = NAMES.replace(/(?<=^|\|)\p{L}/gu, (first) => `[${first}${first.toUpperCase()}]`);
// "12€50" has its cents last.
const AFTER = `${FIGURE}${SCALE}(?:€\\d\\d(?![\\d.,]\\d|\\d)|${SPACE}?(?:${SIGN}(?!\\d)|(?:${CODES}|EUROS?|${capitals})(?!\\p{L}))|(?<=,\\d\\d)[Ee](?![\\p{L}\\d]))`;
// In "Room 12 € 40" the sign belongs to what follows it.
const NOT_ANOTHERS = `(?!(?<=${SPACE}(?:[$€£]|${CODES}))${SPACE}\\d+[.,]\\d\\d(?![\\d./]|${SPACE}?[€$£]))`;

const SUM = new RegExp(`(?<![\\p{L}\\d])(?:${BEFORE}|(?<!\\d[.,:/])${AFTER}${NOT_ANOTHERS})`, "gu");

/** Each sum of money with its currency, exactly as written. */
export function sumsIn(sentence: string): { start: number; end: number }[] {
  return Array.from(sentence.matchAll(SUM), ({ index, 0: text }) => ({ start: index, end: index + text.length }));
}
