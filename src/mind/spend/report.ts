import { DAY, utc, wallTime } from "../../events/time.ts";
import { MICROS_A_DOLLAR, spending, spentMicros } from "../../store/mind/ledger.ts";
import type { StateContext, StoreContext } from "../moment.ts";
import { dailyCapOf } from "./metered.ts";

export const spentTodayUsd = async ({ store, settings, now }: StoreContext): Promise<number> =>
  (await spentMicros(store, { day: wallTime(now, settings.zone).day })) / MICROS_A_DOLLAR;

/** Where the money went, over the owner's last days. */
export async function spendReport(moment: StateContext, days: number) {
  const { mind, store, settings, now } = moment;
  const rows = await spending(store, wallTime(now, settings.zone).day - days + 1);
  return {
    model: mind.model?.name ?? null,
    noticerModel: mind.noticerModel?.name ?? null,
    dailyCapUsd: dailyCapOf(settings),
    spentTodayUsd: await spentTodayUsd(moment),
    items: rows.map(({ day, ...row }) => ({ date: utc(day * DAY).slice(0, 10), ...row })),
  };
}

export type SpendReport = Awaited<ReturnType<typeof spendReport>>;
