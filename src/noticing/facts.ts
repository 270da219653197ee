/** Something that the noticer keeps in mind until it expires. */
export interface Fact {
  id: string;
  at: number;
  expiresAt: number;
}
