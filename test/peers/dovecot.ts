import { execFileSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type AtEnd, freePort, installed, running } from "./peer.ts";

const { program, missing } = installed("dovecot");
export const noDovecot = missing;

/** As people paste one: nothing in it is escaped. */
const PASSWORD = "s3cret p@ss/w#rd,%";

/** Only its special-use flag shows that "Held" is for junk. */
type Box = "INBOX" | "Sent" | "Held";

const id = (...args: string[]) => execFileSync("id", args, { encoding: "utf8" }).trim();

// Dovecot 2.3's syntax. It will not read mail as root.
function settings(folder: string, port: number) {
  const user = process.getuid?.() === 0 ? "nobody" : id("-un");
  return `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
auth_verbose = yes
auth_failure_delay = 0
default_login_user = ${user}
default_internal_user = ${user}
default_internal_group = ${id("-gn", user)}
first_valid_uid = 1
mail_location = maildir:${folder}/mail
namespace inbox {
  inbox = yes
  mailbox Held {
    special_use = \\Junk
  }
}
passdb {
  driver = passwd-file
  args = ${folder}/passwords
}
userdb {
  driver = static
  args = uid=${id("-u", user)} gid=${id("-g", user)} home=${folder}/mail
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
  inet_listener imaps {
    port = 0
  }
}
`;
}

/** A real Dovecot on loopback, with Dana's inbox and sent folder. It keeps its port and its mail over a restart. */
export async function realDovecot(atEnd: AtEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "insula-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  const port = await freePort();
  const boxes = {
    INBOX: join(folder, "mail"),
    Sent: join(folder, "mail", ".Sent"),
    Held: join(folder, "mail", ".Held"),
  };
  const parts = Object.values(boxes).flatMap((box) => ["", "cur", "new", "tmp"].map((part) => join(box, part)));
  for (const path of [folder, ...parts]) {
    mkdirSync(path, { recursive: true });
    chmodSync(path, path === folder ? 0o755 : 0o777);
  }
  writeFileSync(join(folder, "passwords"), `dana@example.com:{PLAIN}${PASSWORD}\n`);
  writeFileSync(join(folder, "dovecot.conf"), settings(folder, port));
  const server = await running(program, ["-F", "-c", join(folder, "dovecot.conf")], port, atEnd);
  const urlWith = (password: string) => `imap://dana@example.com:${password}@127.0.0.1:${port}`;
  let delivered = 0;

  return {
    /** For INSULA_IMAP_URL. */
    url: urlWith(PASSWORD),
    urlWith,
    password: PASSWORD,
    stop: server.stop,
    start() {
      rmSync(join(folder, "run", "master.pid"), { force: true });
      return server.start();
    },
    /** As a mail server delivers, so it works while Dovecot is down. `flags` are a Maildir's letters. */
    deliver(raw: string | Buffer, arrivedAt: number, box: Box = "INBOX", flags = "") {
      const name = `${1_000_000_000 + ++delivered}.test`;
      const draft = join(boxes[box], "tmp", name);
      writeFileSync(draft, raw);
      utimesSync(draft, new Date(arrivedAt), new Date(arrivedAt));
      renameSync(draft, join(boxes[box], flags ? `cur/${name}:2,${flags}` : `new/${name}`));
    },
    /** A mail leaves `new` when it loses \Recent, and any other flag changes its name. */
    untouched: (box: Box = "INBOX") =>
      readdirSync(join(boxes[box], "new")).filter((name) => name.endsWith(".test")).length,
    /** While it is stopped: numbers the inbox anew, under another UIDVALIDITY. */
    renumber() {
      for (const name of readdirSync(boxes.INBOX)) if (name.startsWith("dovecot")) rmSync(join(boxes.INBOX, name));
      writeFileSync(join(boxes.INBOX, "dovecot-uidlist"), "3 V7 N1\n");
      chmodSync(join(boxes.INBOX, "dovecot-uidlist"), 0o666);
    },
    logLines: (pattern: RegExp) =>
      readFileSync(join(folder, "log"), "utf8")
        .split("\n")
        .filter((line) => pattern.test(line)),
  };
}
