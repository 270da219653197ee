import { useState } from "preact/hooks";
import type { Rule } from "../../../src/gate/instructions/rule.ts";
import type { ShownInstruction } from "../../../src/mind/instructions/instructions.ts";
import { call, type Items, path, Refused } from "../../lib/api.ts";
import { useLive } from "../../lib/live.ts";
import { AddLine, Twice, useFocused } from "../../parts/forms.tsx";
import { Section } from "../../parts/page.tsx";
import { BLANK, RuleForm } from "./rule-form.tsx";

const give = (body: object) => call<ShownInstruction>("POST", "/api/instructions", body);

/** Plain words, or the form. Words that are refused open the form with as much as was understood. */
export function Give({ label, hint, blank = BLANK }: { label: string; hint: string; blank?: Rule }) {
  const [answer, setAnswer] = useState("");
  const [form, setForm] = useState<{ draft: Rule; opened: number } | "closed">();
  const opener = useFocused<HTMLButtonElement>(form === "closed");
  const open = (draft: Rule) => setForm((was) => ({ draft, opened: typeof was === "object" ? was.opened + 1 : 0 }));
  async function say(text: string) {
    setAnswer("");
    try {
      setAnswer((await give({ text })).understood);
      setForm(undefined);
    } catch (error) {
      if (error instanceof Refused && error.code === "invalid") open(error.draft ?? blank);
      throw error;
    }
  }
  return (
    <div class="give">
      <p class="aside" aria-hidden="true">
        {label}
      </p>
      <AddLine label={label} hint={hint} add={say} />
      <p class="aside" role="status">
        {answer}
      </p>
      {typeof form === "object" ? (
        <RuleForm
          key={form.opened}
          draft={[form.draft]}
          send={async (rules) => setAnswer((await give({ rules })).understood)}
          close={() => setForm("closed")}
        />
      ) : (
        <button type="button" class="plain" ref={opener} onClick={() => open(blank)}>
          Use the form
        </button>
      )}
    </div>
  );
}

function One({ id, text, understood, rules }: ShownInstruction) {
  const [stage, setStage] = useState<"changing" | "back">();
  const opener = useFocused<HTMLButtonElement>(stage === "back");
  if (stage === "changing")
    return (
      <RuleForm
        draft={rules.length > 0 ? rules : [BLANK]}
        send={(rules) => give({ rules, replaces: id })}
        close={() => setStage("back")}
      />
    );
  const isOwnWords = text !== understood;
  return (
    <div class="kept">
      <div>
        <p class="prose">{isOwnWords ? `“${text}”` : understood}</p>
        {isOwnWords && <p class={rules.length > 0 ? "aside" : "refusal"}>{understood}</p>}
      </div>
      <div class="actions">
        <button type="button" class="plain" ref={opener} onClick={() => setStage("changing")}>
          Change
        </button>
        <Twice does={() => call("DELETE", path`/api/instructions/${id}`)}>Remove</Twice>
      </div>
    </div>
  );
}

export function Instructions() {
  const instructions = useLive<Items<ShownInstruction>>("/api/instructions")?.items ?? [];
  const groups = new Set(instructions.flatMap(({ asks }) => asks.map((name) => name.toLowerCase())));
  const explain = (group: string) => (members: string) =>
    give({
      rules: [
        { effect: "group", text: group, about: members.split(/,| and /).flatMap((who) => (who.trim() ? { who } : [])) },
      ],
    });
  return (
    <Section title="Standing instructions" about="I always keep to these.">
      <ul class="list">
        {instructions.map((instruction) => (
          <li key={instruction.id}>
            <One {...instruction} />
          </li>
        ))}
        {[...groups].map((group) => (
          <li key={group}>
            <p class="prose">Who is “{group}”?</p>
            <AddLine label={`Who is “${group}”?`} hint="Names, addresses or domains" add={explain(group)} />
          </li>
        ))}
      </ul>
      <Give label="A new instruction" hint="Mute work after 6pm" />
    </Section>
  );
}
