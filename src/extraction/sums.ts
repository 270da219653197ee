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

// A bill's row often leaves the currency to its heading: "Amount due 131.09".
const LABELS =
  "total|totale|totaal|amount|balance|to pay|\\p{L}{0,12}betrag|summe|zu zahlen|importe|monto|saldo|[aà] pa[gy][ae]r|montant|solde|valor|importo|da pagare|\\p{L}{0,12}bedrag|te betalen";
const LABELLED = new RegExp(
  `(?<=(?<!\\p{L})(?:${LABELS})(?: \\p{L}{1,12}){0,3}:?\\s{1,3})(?=\\d)${FIGURE}(?<=[.,]\\d\\d)(?!\\d|[.,/]\\d|${SPACE}?(?:%|kwh|[ap]m\\b|uhr|uur))`,
  "giu",
);

const SUM = new RegExp(`(?<![\\p{L}\\d])(?:${BEFORE}|(?<!\\d[.,:/])${AFTER}${NOT_ANOTHERS})`, "gu");

const spansOf = (sentence: string, pattern: RegExp) =>
  Array.from(sentence.matchAll(pattern), ({ index, 0: text }) => ({ start: index, end: index + text.length }));

/** Each sum of money with its currency, exactly as written. Where none has a currency, those that a label marks. */
export function sumsIn(sentence: string): { start: number; end: number }[] {
  const sums = spansOf(sentence, SUM);
  return sums.length > 0 ? sums : spansOf(sentence, LABELLED);
}
