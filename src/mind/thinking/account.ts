import { cleaned, clipped } from "../quoting.ts";

/** The model's own account, from a turn's closing lines. What it did is no part of it. */
export function accountIn(closing: string) {
  const after = (label: string) => {
    const [, text] = new RegExp(`^[ *_-]*${label}[*_]*:[ *_]*(\\S.*)$`, "im").exec(closing) ?? [];
    return text && clipped(cleaned(text.trim()), 600);
  };
  return { whatINoticed: after("Noticed"), why: after("Why") };
}
