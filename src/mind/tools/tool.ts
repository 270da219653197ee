import type { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { addDeed } from "../../store/mind/turns.ts";
import { inMoment, type Moment, type StoreContext } from "../moment.ts";
import type { Need } from "../turns/policy.ts";
import type { Turn } from "../turns/turn.ts";

/** One of Insula's own tools. A UsageError from any part of it is an error for the model to read. */
export interface Tool<Input = unknown> {
  description: string;
  input: z.ZodType<Input>;
  /** The policy rules on this before `run` is reached. */
  need(input: Input, turn: Turn): Need | Promise<Need>;
  /** The call as the owner would be asked about it: "send … in …". It must show all that would leave. */
  offer?(input: Input, turn: Turn): string | Promise<string>;
  run(turn: Turn, input: Input): Promise<unknown>;
  /** Its result holds nobody else's text. Any other result exposes the turn. */
  clean?(input: Input): boolean;
}

export const tool = <Input>(definition: Tool<Input>): Tool => definition as Tool;

export const always = () => true;

export const inTurn = <Result>({ mind }: Turn, work: (moment: Moment) => Promise<Result>): Promise<Result> =>
  inMoment(mind, mind.clock(), work);

export const recordDeed = ({ store, now }: StoreContext, turn: Turn, text: string) =>
  addDeed(store, { at: now, turn: turn.id, text });

/** For a field that only some of a tool's actions take. */
export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new UsageError(`This action needs "${name}".`);
  return value;
}
