export type SecretKind = "password" | "PIN" | "key" | "card number" | "recovery code" | "code";

/** Where a secret's value stands in a text. A `doubtful` one is hidden like any other, and earns no word. */
export interface SecretSpan {
  start: number;
  end: number;
  kind: SecretKind;
  doubtful?: boolean;
}

export const HIDDEN = "[hidden]";
