// What mail programs write above the mail that is quoted or forwarded, in the languages that they write it in.

const FORWARD_TITLES =
  "forwarded (?:message|by)|inline attachment follows|weitergeleitete nachricht|weitergeleitet von|" +
  "(?:message|mail|courriel) (?:transféré|transmis|réexpédié)|transféré par|mensaje reenviado|(?:remitido|reenviado) por|" +
  "mensagem (?:re)?encaminhada|(?:encaminhado|repassado) por|messaggio inoltrato|inoltrato da|" +
  "doorgestuurd (?:bericht|door)|пересылаемое сообщение";
const APPLES_FORWARD =
  "begin forwarded message|anfang der weitergeleiteten (?:nachricht|e-?mail)|début du message (?:réexpédié|transféré)|" +
  "inicio del mensaje reenviado|início da mensagem (?:re)?encaminhada|inizio (?:del )?messaggio inoltrato|" +
  "begin doorgestuurd bericht";
const ORIGINAL_TITLES =
  "original (?:message|appointment|e-?mail)|reply message|ursprüngliche nachricht|original-?nachricht|antwort nachricht|" +
  "(?:message|e-?mail) d['’]origine|(?:message|mail|courriel) original|mensaje original|mensagem original|" +
  "messaggio originale|(?:oorspronkelijk|origineel)e? bericht|oprindelig meddelelse|ursprungligt meddelande|" +
  "wiadomość oryginalna|исходное сообщение|原始邮件|元のメッセージ|.{0,20}reply above this line|.{1,120} wrote:? ?-{2,}$";

const banner = (titles: string) => new RegExp(`^(?:[-_=*]{2,} ?(?:${titles})|(?:${APPLES_FORWARD}) ?:)`, "i");
export const FORWARD_BANNER = banner(FORWARD_TITLES);
export const HISTORY_BANNER = banner(`${FORWARD_TITLES}|${ORIGINAL_TITLES}`);

export const RULE = /^[-_=*]{8,}$/;

const field = (labels: string) => new RegExp(`^\\*?(?:${labels})\\*? ?[:：]\\*?`, "i");
/** The words for a mail's date that no itinerary uses. */
const SENT = "sent|gesendet|envoyé(?: le)?|enviad[oa](?: el| em)?|inviato|verzonden|skickat|sendt|wysłano|отправлено";
export const SURELY_SENT_FIELD = field(SENT);
export const FIELDS = {
  from: field("from|von|de|da|van|mittente|från|fra|od|от|lähettäjä|发件人|寄件者|差出人|보낸 사람"),
  sent: field(`${SENT}|date|datum|fecha|data|дата|lähetetty|发送时间|送信日時|보낸 날짜`),
  to: field("to|an|à|pour|para|a|aan|till|til|do|кому|收件人|宛先"),
  subject: field(
    "subject|betreff|objet|sujet|asunto|assunto|oggetto|ogg|onderwerp|ämne|emne|temat|тема|主题|件名|제목",
  ),
  cc: field("cc|kopie(?: \\(cc\\))?|copie(?: à)?|copia|cópia"),
};

/** Fields that say nothing of whose mail it was. */
export const OTHER_FIELD = field(
  "bcc|reply[- ]to|sent by|importance|attachments|organi[sz]ation|antwort an|priorität|répondre à|responder a|" +
    "importancia|prioridade|rispondi a|priorità|antwoord aan|urgentie",
);

/** Yahoo's plain part runs the banner and the fields together on one line. This finds where each field begins. */
export const RUN_ON_FIELD =
  /(?=(?:From|V[ao]n|D[ae]|To|A|An|Aan|À|Para|C[Cc]|Sent|Gesendet|Envoyé|Enviado|Inviato|Verzonden|Subject|Betreff|Objet|As[us]{1,2}nto|Oggetto|Onderwerp)\s?: )/;

export const NOTES_STAMP = /\d\d?[/.]\d\d?[/.]\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?$/;

export const DEVICE_SIGNATURE = new RegExp(
  "^(?:(?:sent from my|envoyé (?:de|depuis) mon|enviado (?:desde mi|do meu)|inviato dal mio|" +
    "(?:verstuurd|verzonden) (?:vanaf|met) mijn) [\\w -]{2,40}|von meinem [\\w /-]{2,40} gesendet|inviato da i(?:phone|pad)|" +
    "(?:get|obtener|obtenir|télécharger|obter o|ottieni|scarica|gesendet von)? ?outlook (?:for|für|para|pour|per|voor) (?:ios|android)\\b.*)\\.?$",
  "i",
);
