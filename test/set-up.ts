/** Does steps of set-up as the app does, through anything that can `call` the routes. It keeps all that came back. */
export function settingUp(call) {
  const heard = [];
  async function kept(...request) {
    const answer = await call(...request);
    heard.push(JSON.stringify(answer.body));
    return answer;
  }
  async function until(run, holds) {
    let now = run;
    while (now.state === "working" && !holds?.(now)) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      now = (await kept("GET", `/api/set-up/runs/${run.id}`)).body;
    }
    return now;
  }
  const begin = async (step, answers, connection) =>
    (await kept("POST", "/api/set-up/runs", { step, answers, connection })).body;
  return {
    begin,
    until,
    /** Up to its end, or its first question that has no answer here. */
    step: async (...asked) => until(await begin(...asked)),
    answer: async ({ id }, answer) => until((await kept("POST", `/api/set-up/runs/${id}`, { answer })).body),
    offered: async () => (await kept("GET", "/api/set-up")).body,
    remove: (id) => kept("DELETE", `/api/set-up/connections/${id}`),
    allThatCameBack: () => heard.join("\n"),
  };
}

export const mailAnswers = (dovecot, more = {}) => ({
  mail: "dana@example.com",
  "mail-server": `imap://127.0.0.1:${dovecot.port}`,
  "mail-user": "",
  "mail-password": dovecot.password,
  ...more,
});
