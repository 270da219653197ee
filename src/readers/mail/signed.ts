import { type AsnType, Constructed, fromBER, ObjectIdentifier, OctetString } from "asn1js";
import { LIMITS } from "../../events/limits.ts";

const SIGNED_DATA = "1.2.840.113549.1.7.2";
const ENCRYPTED_DATA = ["1.2.840.113549.1.7.3", "1.2.840.113549.1.9.16.1.23"];

const partOf = (block: AsnType | undefined, index: number): AsnType | undefined =>
  block instanceof Constructed ? block.valueBlock.value[index] : undefined;

/** The mail inside an S/MIME part (RFC 5652). Its signature is not checked. */
export function signedContent(bytes: Uint8Array): Uint8Array | "encrypted" | undefined {
  try {
    const { result } = fromBER(bytes, { maxNodes: 100_000, maxContentLength: LIMITS.mailBytes });
    const type = partOf(result, 0);
    const name = type instanceof ObjectIdentifier ? type.getValue() : "";
    if (ENCRYPTED_DATA.includes(name)) return "encrypted";
    const signedData = partOf(partOf(result, 1), 0);
    const content = partOf(partOf(partOf(signedData, 2), 1), 0);
    return name === SIGNED_DATA && content instanceof OctetString ? new Uint8Array(content.getValue()) : undefined;
  } catch {
    return undefined;
  }
}
