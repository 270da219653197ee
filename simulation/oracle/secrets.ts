/** Every invented password holds this, and nothing else does. */
export const SECRET_MARK = "Zqxv";

export const showsSecret = (value: unknown): boolean => typeof value === "string" && value.includes(SECRET_MARK);
