const SENT = new RegExp(
  "^_?(?:sent(?:[ _-]?(?:items|mail|messages))?|gesendet(?:e (?:elemente|objekte))?|(?:éléments |messages )?envoyés|" +
    "(?:elementos |itens )?enviados|posta inviata|inviati|verzonden(?: items)?|skickat|wysłane|отправленные|" +
    "送信済み|已发送)$",
  "i",
);

/** Whether a path ends in a sent folder: Sent, .Sent, INBOX.Sent, Sent.mbox or Apple Mail's Sent.mbox/mbox. */
export function isSentFolder(path: string): boolean {
  const folder = path.replace(/(?:\.mbox)?(?:[\\/]mbox)?$/i, "").split(/[\\/.]/);
  return SENT.test((folder.at(-1) ?? "").normalize());
}

export const isMaildirDraft = (path: string): boolean => /[:;!]2,[A-C]*D[A-Za-z]*$/.test(path);

/** What Gmail Takeout's X-Gmail-Labels header says of a mail. */
export function gmailLabels(header: string): { sent: boolean; draft: boolean; bulk: boolean } {
  const labels = header.split(",").map((label) => label.trim());
  return {
    sent: labels.some((label) => SENT.test(label)),
    draft: labels.some((label) => /^drafts?$/i.test(label)),
    bulk: labels.some((label) => /^(?:spam|category[ _]promotions)$/i.test(label)),
  };
}
