import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";

// One instance only: each one grows the model's shared tables.
const nlp = winkNLP(model, ["pos"]);

const STAND_INS: Record<string, string> = { DAY: "Monday", TIME: "noon", N: "2", i: "I" };

/** The part of speech of each word of a plain sentence. */
export function partsOfSpeech(words: readonly string[]): string[] {
  const sayable = words.map((word) =>
    Object.hasOwn(STAND_INS, word) ? STAND_INS[word] : /^(?:[a-z]{1,16}|[?,])$/.test(word) ? word : "thing",
  );
  return nlp.readDoc(sayable.join(" ")).tokens().out(nlp.its.pos);
}
