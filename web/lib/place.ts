import { cell } from "./cell.ts";

const partsOfHash = () => location.hash.replace(/^#\/?/, "").split("/");

/** Where the owner is: `#/chat/ID` is `["chat", "ID"]`. */
export const place = cell(partsOfHash());

window.addEventListener("hashchange", () => place.set(partsOfHash()));
