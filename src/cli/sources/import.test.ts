import { execFile } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../../test/files.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { DAY, utc } from "../../events/time.ts";

const insula = (env, ...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, ["dist/cli.js", ...args], { env }, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    ),
  );

test("an import is stored with the daemon stopped or running, once, and names what it cannot read", async () => {
  const home = scratchFolder();
  const at = utc(Date.now() - 3 * DAY);
  const line = (id) => JSON.stringify({ id, at, source: "sms", thread: "t", from: "Sam", text: "Lovely." });
  const folder = folderOf({ "a.jsonl": `${line("1")}\n{broken\n`, "b.jsonl": `${line("1")}\n${line("2")}\n` });
  const stopped = await insula({ INSULA_HOME: home }, "import", join(folder, "a.jsonl"));
  expect(stopped).toMatchObject({ code: 0, out: expect.stringContaining("Read 1 message and") });
  expect(stopped.err).toContain("line 2");

  const daemon = await runningDaemon({ home, start: utc(Date.now()) });
  const env = { INSULA_HOME: home, INSULA_TOKEN: daemon.token };
  const { out } = await insula(env, "import", join(folder, "b.jsonl"), "--json");
  expect(JSON.parse(out)).toMatchObject({ messages: 2, duplicates: 1 });
  expect(await daemon.get("/api/messages")).toMatchObject({ total: 2 });
  expect(await insula(env, "import", join(folder, "none"))).toMatchObject({ code: 2 });

  const doctor = await insula({ ...env, INSULA_WATCH_FOLDER: join(folder, "none") }, "doctor");
  expect(doctor).toMatchObject({
    code: 1,
    out: expect.stringMatching(/FAIL +Sources +The watched folder .* does not exist/),
  });
});
