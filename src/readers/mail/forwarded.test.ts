import { expect, test } from "vitest";
import { mail, readFile } from "../../../test/files.ts";

const one = async (headers, body) => (await readFile(mail(headers, body))).events[0];

const BO = "Bo Marsh <bo@example.org>";
const ASK = "Please sign the form.";
const FROM_BO = { fromName: "Bo Marsh", subject: "Form", at: Date.parse("2026-02-03T20:30Z"), text: ASK };

test.each([
  [
    "Fwd",
    `---------- Forwarded message ---------\nFrom: ${BO}\nDate: Tue, Feb 3, 2026 at 2:30\u202fPM\nSubject: Form\nTo: Ann <\nann@example.com>\n`,
  ],
  [
    "FW",
    `________________\nFrom: Marsh, Bo [mailto:bo@example.org]\nSent: Tuesday, February 3, 2026 2:30 PM\nTo: Ann\nSubject: Form\nImportance: High\n`,
  ],
  ["WG", `Von: ${BO}\nGesendet: Dienstag, 3. Februar 2026 14:30\nAn: Ann\nBetreff: Form\n`],
  ["RV", `Inicio del mensaje reenviado:\n\nDe: ${BO}\nAsunto: Form\nFecha: mar, 3 feb 2026, 2:30 p. m.\nPara: Ann\n`],
  [
    "TR",
    `-------- Message transféré --------\nSujet :\tForm\nDate :\tmar. 3 févr. 2026 à 14:30\nDe :\t${BO}\nPour :\tAnn\n`,
  ],
  ["ENC", `De: ${BO}\nEnviada em: terça-feira, 3 de fevereiro de 2026 14:30\nPara: Ann\nAssunto: Form\n`],
  ["I", `Da: ${BO}\nInviato: martedì 3 febbraio 2026 14:30\nA: Ann\nOggetto: Form\n`],
  [
    "Doorst",
    `Begin doorgestuurd bericht:\n\n> Van: ${BO}\n> Datum: 3 februari 2026 om 14:30:00\n> Aan: Ann\n> Onderwerp: Form\n>`,
  ],
  [
    "Re",
    `------ Forwarded by Ann Lee/HQ/Acme on 03/02/2026\n08:00 AM ------\n\n"Bo Marsh" <bo@example.org> on 02/03/2026 02:30:00 PM\nTo: Ann Lee/HQ/Acme, Cy\nDale/HQ/Acme\ncc:\nSubject: Form\n`,
  ],
  [
    "Fw",
    `  ----- Forwarded Message ----- From: ${BO}To: Ann <ann@example.com>Sent: Tuesday, February 3, 2026, 02:30:00 PM CSTSubject: Form`,
  ],
])("a forward (%s) keeps the first sender's words apart", async (prefix, top) => {
  // Sent in February, so that 02/03 can be read only one way.
  const headers = { Subject: `${prefix}: Form`, Date: "9 Feb 2026 09:00 -0600", "In-Reply-To": "<a@x>" };
  for (const own of ["", "Can you do this?"]) {
    const message = await one(headers, `${own}\n\n${top}\n${top.endsWith(">") ? "> " : ""}${ASK}`);
    expect(message).toMatchObject({ text: own, forward: true, replyTo: undefined });
    expect(message.forwarded).toEqual({ from: "bo@example.org", ...FROM_BO });
  }
});

test("a forward of a forward gives its first sender, without their own history", async () => {
  const from = (who: string, subject: string) =>
    `-----Original Message-----\nFrom: ${who}\nSent: x\nSubject: ${subject}\n`;
  const body = `${from("Cy Dale", "FW: Form")}\nFYI\n\n${from(BO, "Form")}\n${ASK}\n\n${from("Di", "Old")}\nOld`;
  expect((await one({ Subject: "FW: Form" }, body)).forwarded).toMatchObject({ from: "bo@example.org", text: ASK });
});

test.each(["> ", "    "])("a forward under an attribution, indented by %j", async (indent) => {
  const { forwarded } = await one({ Subject: "FW: Form" }, `On 23/02/2026 14:30, ${BO} wrote:\n\n${indent}${ASK}`);
  expect(forwarded).toMatchObject({ from: "bo@example.org", at: Date.parse("2026-02-23T20:30Z"), text: ASK });
});

test("a reply to a forward is no forward", async () => {
  const body = `Done.\n\nOn 3/2/26 8:00, Dana wrote:\n> ---------- Forwarded message ---------\n> From: ${BO}\n>\n> ${ASK}`;
  const message = await one({ Subject: "Re: Fwd: Form", "In-Reply-To": "<a@x>" }, body);
  expect(message).toMatchObject({ text: "Done.", replyTo: "a@x", forward: undefined, forwarded: undefined });
});

test.each([
  "El lun, 2 mar 2026 a las 8:00, Dana (<dana@example.com>) escribió:\n\n> Old",
  "Em seg., 2 de mar. de 2026 às 08:00, Dana <dana@example.com>\nescreveu:\n\n> Old",
  "Inviato da iPhone\n\n> Il giorno 2 mar 2026, alle ore 08:00, Dana ha scritto:\n> Old",
  "Verstuurd vanaf mijn iPhone\n\nOp ma 2 mrt 2026 om 08:00 schreef Dana <dana@example.com>:\n\nOld",
  "Von meinem iPhone gesendet\n\nVon: Dana\nGesendet: Montag\nAn: Ann\n\nOld",
  "Envoyé de mon iPhone\n\nDe\u00a0: Dana\nEnvoyé\u00a0: lundi\nÀ\u00a0: Ann\nObjet\u00a0: Four\n\nOld",
])("a reply loses the history in %j", async (history) => {
  expect((await one({ Subject: "Re: Kiln" }, `Yes.\n\n${history}`)).text).toBe("Yes.");
});
