import type { Phone } from "../door/phone.ts";
import { badgeCount } from "../door/subscribers.ts";
import { UsageError } from "../events/errors.ts";
import type { MindAccess } from "../mind/access.ts";
import { notificationsAreBack } from "../mind/health/signing-out.ts";
import type { Moment } from "../mind/moment.ts";
import { dropSubscription, type Subscription, subscribe, subscriptions } from "../store/app/subscriptions.ts";

function webPushOf({ mind: { phone } }: Moment) {
  if (phone?.subscribing) return { phone, ...phone.subscribing };
  throw new UsageError("Web Push needs INSULA_OWNER_CHANNEL to be push, and INSULA_PUBLIC_URL to start with https://.");
}

/** A `holder`, here and below, is the session or the token of whoever asks. */
export const webPushState = async ({ mind: { phone }, store, now }: Moment, holder: string) => ({
  state: phone?.subscribing ? ("ready" as const) : phone ? ("other_channel" as const) : ("needs_https" as const),
  key: phone?.subscribing?.key() ?? null,
  devices: (await subscriptions(store)).length,
  here: (await subscriptions(store, holder)).length > 0,
  badge: await badgeCount(store, now),
});

export async function subscribeBrowser(moment: Moment, holder: string, given: Subscription): Promise<void> {
  await notificationsAreBack(moment);
  if (webPushOf(moment).takes(given.endpoint)) return subscribe(moment.store, holder, given, moment.now);
  const named = URL.canParse(given.endpoint) ? new URL(given.endpoint).origin : "That";
  throw new UsageError(`${named} is not a known push service. If it is one, add it to INSULA_PUSH_SERVICES.`);
}

/** One try, outside any transaction, to that holder's browser alone. */
export async function pushTo({ look, change }: MindAccess, holder: string, push: Parameters<Phone["push"]>[0]) {
  const { phone } = await look(webPushOf);
  return phone.push(push, {
    all: () => look(({ store }) => subscriptions(store, holder)),
    drop: (ended) => change(({ store }) => dropSubscription(store, ended)),
    badge: () => look(({ store, now }) => badgeCount(store, now)),
  });
}
