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
import { ImapFlow } from "imapflow";
import { onTestFinished } from "vitest";
import { certificate } from "./certificate.ts";
import { type AtEnd, freePort, installed, running } from "./peer.ts";

const { program, missing } = installed("dovecot");
export const noDovecot = missing;

/** As people paste one: nothing in it is escaped. */
const PASSWORD = "s3cret p@ss/w#rd,%";

interface Options {
  /** An OAuth server's address for checking tokens. Dovecot then takes XOAUTH2, and no password. */
  introspection?: string;
  /** It speaks only TLS, under a certificate that is its own authority. */
  tls?: boolean;
  /** More people at example.com, each with folders like Dana's and with her password. */
  others?: string[];
}

const id = (...args: string[]) => execFileSync("id", args, { encoding: "utf8" }).trim();

// Dovecot 2.3's syntax. It will not read mail as root.
function settings(folder: string, port: number, { introspection, tls }: Options) {
  const user = process.getuid?.() === 0 ? "nobody" : id("-un");
  return `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
${tls ? `ssl = required\nssl_cert = <${folder}/own.pem\nssl_key = <${folder}/own.pem` : "ssl = no"}
mail_fsync = never
auth_verbose = yes
auth_failure_delay = 0
default_login_user = ${user}
default_internal_user = ${user}
default_internal_group = ${id("-gn", user)}
first_valid_uid = 1
mail_location = maildir:${folder}/mail/%n
namespace inbox {
  inbox = yes
  mailbox Held {
    special_use = \\Junk
  }
}
auth_mechanisms = ${introspection ? "xoauth2" : "plain"}
passdb {
  driver = ${introspection ? "oauth2" : "passwd-file"}
  args = ${folder}/${introspection ? "oauth2.conf" : "passwords"}
}
userdb {
  driver = static
  args = uid=${id("-u", user)} gid=${id("-g", user)} home=${folder}/mail/%n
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
    port = ${tls ? 0 : port}
  }
  inet_listener imaps {
    port = ${tls ? port : 0}
  }
}
`;
}

const oauth2 = (introspection = "") => `
introspection_mode = post
introspection_url = ${introspection}
username_attribute = sub
active_attribute = active
active_value = true
`;

/**
 * A real Dovecot on loopback, with Dana's inbox, her sent folder, and "Held", which only its special-use flag shows to
 * be for junk. It keeps its port and its mail over a restart.
 */
export async function realDovecot(atEnd: AtEnd = onTestFinished, options: Options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "insula-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  const port = await freePort();
  chmodSync(folder, 0o755);
  /** Makes a mail folder, if it is not there, and gives its directory. "School.Trips" lies inside "School". */
  function make(box: string, user = "dana"): string {
    const path = join(folder, "mail", user, box === "INBOX" ? "" : `.${box}`);
    for (const part of ["", "cur", "new", "tmp"])
      if (mkdirSync(join(path, part), { recursive: true })) chmodSync(join(path, part), 0o777);
    return path;
  }
  const users = ["dana", ...(options.others ?? [])];
  for (const user of users) for (const box of ["INBOX", "Sent", "Held"]) make(box, user);
  const inbox = make("INBOX");
  writeFileSync(join(folder, "oauth2.conf"), oauth2(options.introspection));
  writeFileSync(join(folder, "passwords"), users.map((user) => `${user}@example.com:{PLAIN}${PASSWORD}\n`).join(""));
  if (options.tls) writeFileSync(join(folder, "own.pem"), certificate().cert);
  writeFileSync(join(folder, "dovecot.conf"), settings(folder, port, options));
  const server = await running(program, ["-F", "-c", join(folder, "dovecot.conf")], port, atEnd);
  const urlWith = (password: string, user = "dana") =>
    `${options.tls ? "imaps" : "imap"}://${user}@example.com:${password}@127.0.0.1:${port}`;
  let delivered = 0;

  return {
    /** For INSULA_IMAP_URL. */
    url: urlWith(PASSWORD),
    urlWith,
    port,
    /** With `tls`, for NODE_EXTRA_CA_CERTS. */
    authority: join(folder, "own.pem"),
    password: PASSWORD,
    stop: server.stop,
    start() {
      rmSync(join(folder, "run", "master.pid"), { force: true });
      return server.start();
    },
    make,
    /** Does what the owner's mail program would. */
    async asOwner(work: (client: ImapFlow) => Promise<void>) {
      const auth = { user: "dana@example.com", pass: PASSWORD };
      const client = new ImapFlow({ host: "127.0.0.1", port, secure: false, auth, logger: false });
      await client.connect();
      await work(client);
      await client.logout();
    },
    /** As a mail server delivers, so it works while Dovecot is down. `flags` are a Maildir's letters. */
    deliver(raw: string | Buffer, arrivedAt: number, box = "INBOX", flags = "", user = "dana") {
      const name = `${1_000_000_000 + ++delivered}.test`;
      const draft = join(make(box, user), "tmp", name);
      writeFileSync(draft, raw);
      utimesSync(draft, new Date(arrivedAt), new Date(arrivedAt));
      renameSync(draft, join(make(box, user), flags ? `cur/${name}:2,${flags}` : `new/${name}`));
    },
    /** A mail leaves `new` when it loses \Recent, and any other flag changes its name. */
    untouched: (box = "INBOX") => readdirSync(join(make(box), "new")).filter((name) => name.endsWith(".test")).length,
    /** While it is stopped: numbers the inbox anew, under another UIDVALIDITY. */
    renumber() {
      for (const name of readdirSync(inbox)) if (name.startsWith("dovecot")) rmSync(join(inbox, name));
      writeFileSync(join(inbox, "dovecot-uidlist"), "3 V7 N1\n");
      chmodSync(join(inbox, "dovecot-uidlist"), 0o666);
    },
    logLines: (pattern: RegExp) =>
      readFileSync(join(folder, "log"), "utf8")
        .split("\n")
        .filter((line) => pattern.test(line)),
  };
}
