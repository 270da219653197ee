/** Text with each run of blanks as one space. The pattern passes over lone spaces, which is several times faster. */
export const squeezed = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();
