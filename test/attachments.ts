import { Constructed, Integer, ObjectIdentifier, OctetString, Sequence, Set as SetOf } from "asn1js";
import { mail } from "./files.ts";

export type MimePart = [type: string, content: string | Buffer, name?: string];

function written([type, content, name]: MimePart): string {
  const disposition = name ? `Content-Disposition: attachment; filename="${name}"\n` : "";
  const body = type.startsWith("message/") ? `\n${content}` : `Content-Transfer-Encoding: base64\n\n${base64(content)}`;
  return `Content-Type: ${type}\n${disposition}${body}`;
}

export const base64 = (content: string | Buffer) => Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n");

/** A raw mail of several parts. */
export const mailOf = (headers: Record<string, string>, ...parts: MimePart[]): string =>
  mail(
    { "MIME-Version": "1.0", "Content-Type": "multipart/mixed; boundary=part", ...headers },
    `${parts.map((part) => `--part\n${written(part)}\n`).join("")}--part--`,
  );

const stream = (content: string, keys = "") => `<< ${keys} /Length ${content.length} >>\nstream\n${content}\nendstream`;

/** Objects 1 and 2 are the catalogue and the list of pages. Then come `others`, from 3, and the pages. */
function pdf(contents: string[], { others = [] as string[], resources = "", trailer = "" } = {}): Buffer {
  const first = 3 + others.length;
  const font = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${contents.length} /Kids [${contents.map((_, n) => `${first + 2 * n} 0 R`).join(" ")}] >>`,
    ...others,
    ...contents.flatMap((content, n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << ${font} ${resources} >> /Contents ${first + 2 * n + 1} 0 R >>`,
      stream(content),
    ]),
  ];
  let file = "%PDF-1.4\n";
  let places = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n${places}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end, "latin1");
}

const drawn = (page: string): string =>
  page
    .split("\n")
    .flatMap((line, row) =>
      line.split("\t").map((cell, column) => `BT /F 12 Tf ${50 + 200 * column} ${750 - 20 * row} Td (${cell}) Tj ET`),
    )
    .join("\n");

/** A PDF with this text on its pages. A tab starts another column. */
export const pdfOf = (...pages: string[]): Buffer => pdf(pages.map(drawn));

export const scannedPdf = (): Buffer => pdf(["0 0 600 800 re f"]);

export const lockedPdf = (): Buffer =>
  pdf([drawn("Locked")], {
    others: [`<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`],
    trailer: "/Encrypt 3 0 R /ID [<01> <01>]",
  });

/** Each of its drawings holds the next ten times over, twelve deep. */
export function endlessPdf(): Buffer {
  const drawing = (next: number) => `/XObject << /X ${next} 0 R >>`;
  const form = "/Subtype /Form /BBox [0 0 600 800]";
  const others = Array.from({ length: 12 }, (_, n) =>
    stream("/X Do\n".repeat(10), `${form} /Resources << ${drawing(4 + n)} >>`),
  );
  const font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  return pdf(["/X Do"], { others: [...others, stream(drawn("Again"), `${form} ${font}`)], resources: drawing(3) });
}

/** An S/MIME part (RFC 5652) with no signer. It holds `inner`, or with `encrypted` only claims to. */
export function sealed(inner: string, { encrypted = false } = {}): Buffer {
  const typed = (type: string, content: Sequence | OctetString) =>
    new Sequence({
      value: [
        new ObjectIdentifier({ value: `1.2.840.113549.1.7.${type}` }),
        new Constructed({ idBlock: { tagClass: 3, tagNumber: 0 }, value: [content] }),
      ],
    });
  const content = typed("1", new OctetString({ valueHex: Buffer.from(inner) }));
  const signed = new Sequence({ value: [new Integer({ value: 1 }), new SetOf(), content, new SetOf()] });
  return Buffer.from(typed(encrypted ? "3" : "2", signed).toBER());
}
