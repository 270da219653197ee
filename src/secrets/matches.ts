/** Every match of a global pattern. `matchAll` copies its pattern, which costs more than finding that nothing matches. */
export const matchesIn = (text: string, pattern: RegExp): RegExpExecArray[] =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
