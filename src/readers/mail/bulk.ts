const LIST_HEADER = /^(?:list-(?:id|unsubscribe|post|help)|mailing-list|x-mailing-list)$/;
const SENDING_SERVICE_HEADER = new RegExp(
  "^(?:feedback-id|x-(?:campaign|mailgun-|mandrill-|mc-user|sg-eid|ses-outgoing|pm-message-id|msys-api|msfbl|sfmc-|" +
    "marketo|mailjet-|mj-mid|sib-id|klaviyo|csa-complaints|rpcampaign|github-reason|failed-recipients))",
);
// Fastmail and iCloud stamp this header on what people write by hand.
const PERSONAL_FEEDBACK_ID = /fastmail|icloud/i;

const MACHINE_SENDER =
  /no[-_.]?reply|do[-_.]?not[-_.]?reply|(?:^|[-_.+])(?:mailer|daemon|postmaster|bounces?|newsletters?|notifications?|alerts?|announcements?|automated|marketing|promo(?:tion)?s?|offers|deals|listserv|majordomo)(?:$|[-_.+])|^news$/;

const FOOTER = new RegExp(
  [
    "(?:to|can|may|click|here to) (?:un-?subscribe|opt[ -]out)\\b",
    "(?:^|[|·•.]) ?un-?subscribe(?: ?(?:$|[|·•:<([.])| (?:here|from|at|now|instantly))",
    "to be removed from (?:this|our|future|the) [\\w -]{0,20}(?:list|mailing|e-?mail)",
    "(?:manage|update|change) (?:your )?(?:e-?mail|subscription|notification) (?:preferences|settings)",
    "you(?:'re|’re| are| have)? receiv(?:ed|ing) this (?:[\\w-]+ ){1,2}because",
    "(?:no longer|do not|don't) (?:wish|want) to receive",
    "(?:do not|don't) (?:reply|respond) (?:directly )?to this (?:e-?mail|message)",
    "this (?:is an?|(?:e-?mail|message) (?:is|was)) (?:automated|auto-?generated|automatically generated)",
    "view (?:this (?:e-?mail )?)?in (?:your |a )?browser",
    "newsletter abbestellen|se désabonner|se désinscrire|darse de baja",
  ].join("|"),
  "im",
);
const FOOTER_CHARACTERS = 2500;
const BOUNCE_SUBJECT =
  /^(?:undeliverable|unzustellbar|no se puede entregar|non remis|não é possível entregar|non recapitabile|onbestelbaar)/i;

const AUTOMATIC_SUBJECT = new RegExp(
  "^\\[?(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office auto|automatische antwort|" +
    "abwesenheits(?:notiz|nachricht|meldung)|respuesta autom[aá]tica|r[ée]ponse automatique|resposta autom[aá]tica|" +
    "risposta automatica|automatisch antwoord|afwezigheids(?:bericht|melding))|" +
    // Lotus Notes
    "^(?:auto: )?.{1,60} (?:is out of the office|ist außer haus)(?:\\.$|\\.? \\()",
  "i",
);
/** People write these too, to say that they will be away. A program puts a colon after, or sends it as a reply. */
const AWAY_SUBJECT = new RegExp(
  "^(?:out of (?:the )?office|ooo|abwesend|nicht im büro|fuera de la oficina|ausente|absen(?:ce|te?|t\\(e\\))(?: du bureau)?|" +
    "fora do escritório|ausência temporária|fuori (?:sede|ufficio)|afwezig|niet aanwezig)(?=\\s?(:)|\\s|$)",
  "i",
);

export const isMachineSender = (address: string): boolean => MACHINE_SENDER.test(address.split("@")[0] ?? "");

function saysBulk(key: string, value: string): boolean {
  if (key === "precedence") return /bulk|list|junk/i.test(value);
  if (key === "auto-submitted") return !/^no\b/i.test(value);
  if (key === "feedback-id" && PERSONAL_FEEDBACK_ID.test(value)) return false;
  return LIST_HEADER.test(key) || SENDING_SERVICE_HEADER.test(key);
}

/** List or machine mail. `text` is the sender's own words, so a friend who forwards a newsletter is still a friend. */
export function isBulk(mail: { headers: Map<string, string>; from: string; subject: string; text: string }): boolean {
  for (const [key, value] of mail.headers) if (saysBulk(key, value)) return true;
  if (isMachineSender(mail.from) || BOUNCE_SUBJECT.test(mail.subject)) return true;
  return FOOTER.test(mail.text.slice(-FOOTER_CHARACTERS).replace(/[ \t]{2,}|\t/g, " "));
}

export function isAutomaticReply(headers: Map<string, string>, subject: string): boolean {
  if (headers.has("x-autoreply") || headers.has("x-autorespond")) return true;
  if (/auto[-_]repl/i.test(`${headers.get("auto-submitted")} ${headers.get("precedence")}`)) return true;
  const away = AWAY_SUBJECT.exec(subject);
  return AUTOMATIC_SUBJECT.test(subject) || (!!away && (!!away[1] || headers.has("in-reply-to")));
}
