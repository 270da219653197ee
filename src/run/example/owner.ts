/** Whose week examples/week is. */
export const EXAMPLE = {
  folder: "examples/week",
  owner: ["Dana Whitlock", "Dana", "dana@example.com"],
  zone: "America/Chicago",
};
