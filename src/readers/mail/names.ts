/** A name as people say it: `"Lee, Ann" <…>` and `Ann Lee/Sales/Acme` both give Ann Lee. */
export function spokenName(written: string): string | undefined {
  const name = (written.slice(0, 200).split(/<|\/\w+[/@]/)[0] ?? "").replace(/^["'\s]+|["'\s]+$/g, "");
  if (!name || name.includes("@")) return undefined;
  return name.replace(/^([\p{L}'-]+), (?!(?:Inc|LLC|Ltd|Jr|Sr|MD|PhD)\b)([\p{L}'-]+(?: \p{L}\.?)?)$/u, "$2 $1");
}
