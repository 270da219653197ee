import { UsageError } from "../../events/errors.ts";
import { dropLeftOut } from "../../mind/listening/privacy.ts";
import { inMoment } from "../../mind/moment.ts";
import { endBackOff } from "../../mind/waking/wakes.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { type OwnSettings, withChanges } from "../../settings/fleet/owner-settings.ts";
import { digest, type TokenRole } from "../../settings/tokens.ts";
import { signEveryoneOut } from "../../store/app/passes.ts";
import { keyForNewOwner } from "../../store/fleet/keys.ts";
import { addOwner, allOwners, changeOwner, type OwnerRow, ownerCalled, removeOwner } from "../../store/fleet/owners.ts";
import { makeStepDue } from "../../store/fleet/steps.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { inTransaction, type Store } from "../../store/store.ts";
import { portOf } from "../../wire/allowed.ts";
import { endLostActs } from "../work.ts";
import type { Fleet } from "./fleet.ts";
import { type Minds, rowIn, withAfterCommit } from "./minds.ts";

/** The hosts and ports that each setting leads to. */
function placesIn(config: Config): [SettingName, { host: string; port: number }[]][] {
  const at = (...urls: (string | undefined)[]) =>
    urls.flatMap((url) =>
      url && URL.canParse(url) ? { host: new URL(url).hostname, port: portOf(new URL(url)) } : [],
    );
  return [
    ["agentUrl", at(config.agentUrl)],
    ["sensors", at(...Object.values(config.sensors).map(({ url }) => url))],
    ["ntfyUrl", at(config.ntfyUrl)],
    ["replyUrl", at(config.replyUrl)],
    ["telegramToken", at(config.telegramToken && config.telegramUrl)],
    ["twilioToken", at(config.twilioToken && config.twilioUrl)],
    ["beeperToken", at(config.beeperToken && config.beeperUrl)],
    ["calendarUrl", at(...config.calendarUrl.map(({ url }) => url))],
    ["imapUrl", [...config.imapUrl, ...at(...config.imapUrl.map(({ oauth }) => oauth?.issuer))]],
  ];
}

/** What the operator does with owners. */
export class Owners {
  readonly #fleet: Fleet;
  readonly #minds: Minds;

  constructor(fleet: Fleet, minds: Minds) {
    this.#fleet = fleet;
    this.#minds = minds;
  }

  /** Says at once what would fail later. The guard itself is where connections are made. */
  check(row: OwnerRow, own: OwnSettings, changed: string[]): void {
    for (const [name, places] of placesIn(this.#fleet.settings.configOf(row, own))) {
      const barred = changed.includes(name) && places.find(({ host, port }) => !this.#fleet.allowed.allows(host, port));
      if (barred)
        throw new UsageError(
          `${name} leads to ${barred.host}:${barred.port}, which INSULA_FLEET_ALLOW does not allow.`,
        );
    }
  }

  /** `first` runs before the settings are saved, in the same transaction, and gives the changes. */
  #settle(owner: string, first: (store: Store) => Promise<OwnSettings>, isNew = false): Promise<Config> {
    const { db, settings, surroundings } = this.#fleet;
    const { world } = surroundings;
    return withAfterCommit((after) =>
      inTransaction(storeOf(db, owner), async (store) => {
        const changes = await first(store);
        const row = await rowIn(store);
        const own = withChanges(settings.read(row), changes);
        this.check(row, own, Object.keys(changes));
        const stored = settings.stored(row, own, world.newSecret());
        await changeOwner(store, stored);
        // No stored row has this revision, so a mind that is made for a change that then fails is never used.
        const trial = { ...row, ...stored, revision: Number.NaN };
        await this.#minds.within(store, trial, after, (mind) =>
          inMoment(mind, world.now(), async (moment) => {
            await (isNew ? endLostActs(moment) : endBackOff(moment));
            await dropLeftOut(moment);
          }),
        );
        await makeStepDue(store, world.now());
        return settings.configOf(stored, own);
      }),
    );
  }

  /** `fill` stores what the owner brings with them, and gives their settings. On a UsageError nobody is added. */
  async add(given: string, fill: (store: Store) => Promise<OwnSettings>) {
    const { world } = this.#fleet.surroundings;
    const name = given.trim().normalize();
    if (!/^\P{Cc}{1,200}$/u.test(name))
      throw new UsageError("Give the owner a name of 1 to 200 characters, on one line.");
    const [id, token] = [world.newSecret().slice(0, 20), world.newSecret()];
    const enrol = async (store: Store) => {
      const keyId = await keyForNewOwner(store.db, this.#fleet.settings.keys);
      if (await addOwner(store, { name, tokenDigest: digest(token), keyId }, world.now())) return fill(store);
      throw new UsageError(`There is an owner called ${JSON.stringify(name)} already. Choose another name.`);
    };
    return { id, name, token, config: await this.#settle(id, enrol, true) };
  }

  /** Saves all of the changes or, on a UsageError, none. Every process takes them up at the owner's next moment. */
  set(owner: string, changes: OwnSettings): Promise<Config> {
    return this.#settle(owner, async () => changes);
  }

  rowOf(owner: string): Promise<OwnerRow> {
    return rowIn(storeOf(this.#fleet.db, owner));
  }

  async called(name: string) {
    const row = await ownerCalled(this.#fleet.db, name.trim().normalize());
    if (row) return row;
    throw new UsageError(`There is no owner ${JSON.stringify(name.slice(0, 60))}. "insula owners list" shows them.`);
  }

  all() {
    return allOwners(this.#fleet.db);
  }

  /** The old one opens nothing from now on. Only a digest is kept, so the new one cannot be shown again. */
  async newToken(owner: string, role: TokenRole): Promise<string> {
    const token = this.#fleet.surroundings.world.newSecret();
    const change = role === "owner" ? { token_digest: digest(token) } : { agent_token_digest: digest(token) };
    await inTransaction(storeOf(this.#fleet.db, owner), async (store) => {
      await changeOwner(store, change);
      // Whoever held the old token could have made sessions and links with it.
      if (role === "owner") await signEveryoneOut(store);
    });
    return token;
  }

  remove(owner: string): Promise<void> {
    return inTransaction(storeOf(this.#fleet.db, owner), removeOwner);
  }
}
