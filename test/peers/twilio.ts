import { createHmac } from "node:crypto";
import { standInServer } from "../stand-ins.ts";

export const [SID, AUTH_TOKEN] = [`AC${"0".repeat(32)}`, "standintoken"];
export const [INSULAS_NUMBER, DANAS_NUMBER] = ["+15555550199", "+15555550100"];

const refusal = (status, code, message) => ({ code: status, body: { code, message, status } });

/** A stand-in for Twilio's Messages API, built from its documented behaviour. No test meets the real one. */
export async function standInTwilio() {
  const [sent, refusals, fates] = [[], [], []];
  const server = await standInServer(({ url, headers, body }) => {
    if (headers.authorization !== `Basic ${btoa(`${SID}:${AUTH_TOKEN}`)}`) return refusal(401, 20003, "Authenticate");
    if (url === `/2010-04-01/Accounts/${SID}.json`) return { body: { sid: SID, status: "active" } };
    const [, sid] = /\/Messages\/(SM\d+)\.json$/.exec(url) ?? [];
    if (sid)
      return {
        body: { sid, error_code: null, ...((fates.length > 1 ? fates.shift() : fates[0]) ?? { status: "delivered" }) },
      };
    if (url !== `/2010-04-01/Accounts/${SID}/Messages.json`) return refusal(404, 20404, "Not found");
    if (refusals.length > 0) return refusals.shift();
    const form = Object.fromEntries(new URLSearchParams(body));
    if (form.Body.length > 1600) return refusal(400, 21617, "The message body exceeds the 1600 character limit.");
    return { code: 201, body: { sid: `SM${sent.push(form)}`, status: "queued" } };
  });
  return {
    ...server,
    sent,
    /** What each look at a text finds from now on. The last stays. */
    goesThrough: (...states) => fates.splice(0, fates.length, ...states),
    refuseNext: (status, code, headers?) =>
      refusals.push({ ...refusal(status, code, `About ${DANAS_NUMBER}`), headers }),
    env: {
      INSULA_TWILIO_URL: server.url,
      INSULA_TWILIO_SID: SID,
      INSULA_TWILIO_TOKEN: AUTH_TOKEN,
      INSULA_TWILIO_FROM: INSULAS_NUMBER,
      INSULA_TWILIO_TO: DANAS_NUMBER,
    },
  };
}

export const twilioSignature = (url, fields, token = AUTH_TOKEN) =>
  createHmac("sha1", token)
    .update(
      Object.keys(fields)
        .sort()
        .reduce((text, name) => text + name + fields[name], url),
    )
    .digest("base64");
