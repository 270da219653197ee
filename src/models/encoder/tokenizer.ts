import { Tokenizer } from "@huggingface/tokenizers";
import type { Tokenize } from "../../extraction/encoding/encoder.ts";

const MOST_REMEMBERED = 50_000;

/** From the text of a `tokenizer.json`. It goes word by word, which gives each word's place, and most words recur. */
export function tokenizerFrom(json: string): Tokenize {
  const tokenizer = new Tokenizer(JSON.parse(json), {});
  const remembered = new Map<string, number[]>();
  return (word) => {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    const ids: number[] = remembered.get(word) ?? tokenizer.encode(word, { add_special_tokens: false }).ids;
    remembered.set(word, ids);
    return ids;
  };
}
