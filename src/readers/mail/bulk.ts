const LIST_HEADER = /^(?:list-(?:id|unsubscribe|post|help)|mailing-list|x-mailing-list|x-autoreply|x-autorespond)$/;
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
const AUTOMATIC_SUBJECT = /^(?:automatic reply|auto(?:matic)?[ -]?reply|out of (?:the )?office auto|undeliverable)/i;

export const isMachineSender = (address: string): boolean => MACHINE_SENDER.test(address.split("@")[0] ?? "");

function saysBulk(key: string, value: string): boolean {
  if (key === "precedence") return /bulk|list|junk|auto_reply/i.test(value);
  if (key === "auto-submitted") return !/^no\b/i.test(value);
  if (key === "feedback-id" && PERSONAL_FEEDBACK_ID.test(value)) return false;
  return LIST_HEADER.test(key) || SENDING_SERVICE_HEADER.test(key);
}

/** List or machine mail. `text` is the sender's own words, so a friend who forwards a newsletter is still a friend. */
export function isBulk(mail: { headers: Map<string, string>; from: string; subject: string; text: string }): boolean {
  for (const [key, value] of mail.headers) if (saysBulk(key, value)) return true;
  if (isMachineSender(mail.from) || AUTOMATIC_SUBJECT.test(mail.subject)) return true;
  return FOOTER.test(mail.text.slice(-FOOTER_CHARACTERS).replace(/[ \t]{2,}|\t/g, " "));
}
