import { Parser } from "htmlparser2";
import type { Markup, Thing } from "../markup/things.ts";
import { PageText } from "./page-text.ts";

type Attributes = Record<string, string | undefined>;

interface Page {
  /** What a reader sees, with quoted lines marked by ">" as in plain mail. */
  text: string;
  /** Whether a table or a list gave it any "label: value" line. */
  hasLabels: boolean;
  /** The pieces of text that a reader does not see. */
  hidden: string[];
  markup: Markup;
}

/** What holds inside an element. */
interface Scope {
  removed: boolean;
  tinyFont: boolean;
  quoted: boolean;
  bold: boolean;
  link: boolean;
  keepsBreaks: boolean;
  item?: Thing;
  /** Takes the element's text in place of the page. */
  takeText?(text: string): void;
  /** The microdata property that the element's text gives. */
  property?: { "@value": string };
}

/** The parser's cost for a tag grows with its depth. No real mail comes near this. */
const DEEPEST = 1000;
/** Nothing else runs while a page is read. A long newsletter has a few thousand. */
const MOST_ELEMENTS = 30_000;

const names = (list: string) => new Set(list.split(" "));
const UNSEEN = names("script style title template xml");
const BOLD = names("b strong th dt thead h1 h2 h3 h4 h5 h6");

const REMOVED_STYLE =
  /(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|color:transparent|opacity:0(?:\.0+)?(?:$|[;!])|(?:left|top|text-indent):-\d{3})/;
const NO_ROOM = /(?:^|;)(?:max-)?(?:height|width):[01](?:px)?(?:$|[;!])/;
const FONT_SIZE = /(?:^|;)font-size:(?:(0(?:\.0+)?[a-z%]*|1p[xt])(?:$|[;!]))?/;
const WHITE_ON_WHITE = [/(?:^|;)color:(?:#fff(?:fff)?|white)\b/, /background(?:-color)?:(?:#fff(?:fff)?|white)\b/];
const QUOTE_CLASS = /\b(?:yahoo_quoted|protonmail_quote)\b/;

const compact = (css: string): string => css.replace(/\s+/g, "").toLowerCase();

const removes = (style: string): boolean =>
  REMOVED_STYLE.test(style) ||
  (style.includes("overflow:hidden") && NO_ROOM.test(style)) ||
  WHITE_ON_WHITE.every((half) => half.test(style));

function styleFrom(written: string) {
  const style = compact(written.slice(0, 2000));
  const fontSize = FONT_SIZE.exec(style);
  return {
    removes: removes(style),
    setsDisplay: style.includes("display:"),
    /** Undefined when it sets no size. Layouts set a size of 0 on a wrapper and a real one inside it. */
    tinyFont: fontSize ? fontSize[1] !== undefined : undefined,
    bold: /font-weight:(?:bold|[6-9]00)/.test(style),
    borderless: style.includes("border:none"),
    keepsBreaks: style.includes("white-space:pre"),
  };
}

type Style = ReturnType<typeof styleFrom>;

/** The plain ".class" and "#id" selectors that a style sheet hides. Rules inside @media hold only on some screens. */
function* hiddenSelectors(sheet: string): Generator<string> {
  let depth = 0;
  for (const rule of compact(sheet).split("}")) {
    const parts = rule.split("{");
    if (depth === 0 && parts.length === 2 && removes((parts[1] ?? "").slice(0, 2000))) {
      yield* (parts[0]?.split(/\*\/|<!--/).at(-1) ?? "")
        .split(",")
        .map((selector) => selector.replace(/^\w+(?=[.#])/, ""));
    }
    depth = Math.max(0, depth + parts.length - 2);
  }
}

/** A property may come several times, and one element may give several. */
function give(item: Thing, names: string[], value: unknown): void {
  for (const name of names) {
    const given = item[name];
    if (Array.isArray(given)) given.push(value);
    else item[name] = [value];
  }
}

function microdata(attributes: Attributes, outer: Thing | undefined, page: Page): Pick<Scope, "item" | "property"> {
  const names = attributes.itemprop?.match(/[a-z]\w*/gi)?.slice(0, 5) ?? [];
  if ("itemscope" in attributes || "itemtype" in attributes) {
    const item = { "@type": attributes.itemtype };
    // A <div> ends the <p> around it, which in Google's own example is the reservation.
    const holder = outer ?? (names.includes("reservationFor") ? page.markup.microdata.at(-1) : undefined);
    if (holder && names.length > 0) give(holder, names, item);
    else page.markup.microdata.push(item);
    return { item, property: undefined };
  }
  if (!outer) return {};
  const stated = attributes.content ?? attributes.datetime ?? attributes.href;
  const property = { "@value": stated ?? "" };
  give(outer, names, property);
  return stated === undefined ? { property } : {};
}

/** Reads a mail's HTML in one pass, with no tree. */
export function readHtml(html: string): Page {
  const page: Page = { text: "", hasLabels: false, hidden: [], markup: { scripts: [], microdata: [] } };
  const root: Scope = { removed: false, tinyFont: false, quoted: false, bold: false, link: false, keepsBreaks: false };
  const scopes: Scope[] = [];
  const hiddenBySheet = new Set<string>();
  const styles = new Map<string, Style>();
  const seen = new PageText();
  let taken = "";
  let elements = 0;

  function takerFor(tag: string, attributes: Attributes): Scope["takeText"] {
    if (tag === "script" && /ld\+json/i.test(attributes.type ?? "")) {
      return (json) => page.markup.scripts.push(json);
    }
    if (tag !== "style") return () => {};
    return (sheet) => {
      for (const selector of hiddenSelectors(sheet)) hiddenBySheet.add(selector);
    };
  }

  function isRemoved(attributes: Attributes, style: Style): boolean {
    if (attributes.hidden !== undefined || style.removes) return true;
    if (hiddenBySheet.size === 0 || style.setsDisplay) return false;
    const selectors = [`#${attributes.id}`, ...(attributes.class?.split(/\s+/).map((name) => `.${name}`) ?? [])];
    return selectors.some((selector) => hiddenBySheet.has(selector.toLowerCase()));
  }

  const parser: Parser = new Parser({
    onopentag(tag, attributes: Attributes) {
      const outer = scopes.at(-1) ?? root;
      const written = attributes.style ?? "";
      const style = styles.get(written) ?? styleFrom(written);
      styles.set(written, style);
      // Gmail indents with a blockquote that has no border.
      const quotes = tag === "blockquote" ? !style.borderless : QUOTE_CLASS.test(attributes.class ?? "");
      const scope: Scope = {
        removed: outer.removed || isRemoved(attributes, style),
        tinyFont: style.tinyFont ?? outer.tinyFont,
        quoted: outer.quoted || quotes,
        bold: outer.bold || style.bold || BOLD.has(tag),
        link: outer.link || (tag === "a" && "href" in attributes),
        keepsBreaks: outer.keepsBreaks || tag === "pre" || style.keepsBreaks,
        takeText: UNSEEN.has(tag) ? takerFor(tag, attributes) : outer.takeText,
        item: outer.item,
        property: outer.property,
      };
      if ("itemscope" in attributes || "itemtype" in attributes || "itemprop" in attributes)
        Object.assign(scope, microdata(attributes, outer.item, page));
      if (scopes.push(scope) > DEEPEST || ++elements > MOST_ELEMENTS) parser.pause();
      if (!scope.removed) seen.open(tag, scope.quoted);
    },
    ontext(text) {
      const scope = scopes.at(-1) ?? root;
      const { takeText, property, removed, tinyFont, keepsBreaks } = scope;
      if (property) property["@value"] += text;
      if (takeText) taken += text;
      else if (removed || tinyFont) page.hidden.push(text);
      else {
        for (const [index, part] of (keepsBreaks ? text.split("\n") : [text]).entries()) {
          if (index > 0) seen.endLine(true);
          seen.add(part, scope);
        }
      }
    },
    onclosetag(tag) {
      const scope = scopes.pop();
      if (UNSEEN.has(tag)) {
        scope?.takeText?.(taken);
        taken = "";
      }
      if (!scope?.removed) seen.close(tag);
    },
  });
  parser.end(html);
  return { ...page, text: seen.toString(), hasLabels: seen.hasLabels };
}
