import { UsageError } from "../../events/errors.ts";
import type { Config } from "../all.ts";
import { derived, unsealed } from "./sealing.ts";

const MISSING =
  "Owners' credentials are encrypted with INSULA_FLEET_KEY, which is not set. " +
  "Give every process the same one. A new fleet can make it with: openssl rand -hex 32";

const TO_ROTATE =
  'set INSULA_FLEET_KEY to the new key and INSULA_FLEET_OLD_KEY to the old, and run "insula owners rotate-key"';

/** It names a key, and tells nothing of it. */
const idOf = (key: string) => derived(key, "", "id").toString("hex", 0, 8);

/** The keys that this process was given: one, two during a rotation, or none. Each owner is under one, by its id. */
export class Keys {
  readonly id: string | null;
  readonly oldId: string | null;
  readonly #byId: Map<string | null, string>;

  constructor({ fleetKey, fleetOldKey }: Pick<Config, "fleetKey" | "fleetOldKey">) {
    if (fleetOldKey && !fleetKey)
      throw new UsageError("INSULA_FLEET_OLD_KEY is set, and INSULA_FLEET_KEY is not. Set that to the new key.");
    if (fleetOldKey && fleetOldKey === fleetKey)
      throw new UsageError("INSULA_FLEET_KEY is the same as INSULA_FLEET_OLD_KEY. Set it to the new key.");
    this.id = fleetKey ? idOf(fleetKey) : null;
    this.oldId = fleetOldKey ? idOf(fleetOldKey) : null;
    this.#byId = new Map([fleetKey, fleetOldKey].flatMap((key) => (key ? [[idOf(key), key]] : [])));
  }

  #notGiven(): UsageError {
    if (!this.id) return new UsageError(MISSING);
    const given = this.oldId ? "INSULA_FLEET_KEY, like INSULA_FLEET_OLD_KEY," : "INSULA_FLEET_KEY";
    return new UsageError(
      `${given} is not the key that encrypted this fleet's credentials. Set that one. To change it, ${TO_ROTATE}.`,
    );
  }

  /** Throws a UsageError when this process lacks it. An owner who is under no key yet takes the current one. */
  withId(id: string | null): string {
    const key = this.#byId.get(id ?? this.id);
    if (key) return key;
    throw this.#notGiven();
  }

  /** For owners whose key was never recorded: the one that opens what is sealed, or else the older. */
  idFor(sample?: { owner: string; sealed: string | null }): string | null {
    if (!sample?.sealed) return this.oldId ?? this.id;
    for (const [id, key] of this.#byId) if (unsealed(sample.sealed, key, sample.owner)) return id;
    throw this.#notGiven();
  }

  /** Throws a UsageError unless this process has every key that an owner is under. */
  check(inUse: { keyId: string | null; owners: number }[]): void {
    const count = (these: typeof inUse) => these.reduce((sum, { owners }) => sum + owners, 0);
    const keyed = inUse.filter(({ keyId }) => keyId !== null);
    const [all, shut] = [count(keyed), count(keyed.filter(({ keyId }) => !this.#byId.has(keyId)))];
    if (shut === 0) return;
    if (shut === all) throw this.#notGiven();
    throw new UsageError(
      `A rotation of the key is unfinished, and this process lacks the key for ${shut} of ${all} owners. ` +
        `To finish it, ${TO_ROTATE}.`,
    );
  }
}
