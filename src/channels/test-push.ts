import type { Push } from "../door/phone.ts";

export const TEST_PUSH: Push = {
  key: "test",
  text: "This is Insula. You will hear from me here only when something cannot wait.",
};
