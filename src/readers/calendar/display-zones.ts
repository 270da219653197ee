/**
 * Outlook shows a zone as "(UTC+01:00) Amsterdam, Berlin, …", in its user's language, and the offset is winter's.
 * These are the ones whose clocks change, by that offset in hours and a word that the translations share.
 */
const CHANGING: [hours: number, words: RegExp, zone: string][] = [
  [-10, /aleut|aleout/, "America/Adak"],
  [-9, /alas[kc]a/, "America/Anchorage"],
  [-8, /[ck]anad|pa[cz]ifi|[ck]aliforn|tijuana/, "America/Los_Angeles"],
  [-7, /[ck]anad|mountain/, "America/Denver"],
  [-6, /[ck]anad|central time/, "America/Chicago"],
  [-6, /easter |oster|pas[cq][uo]|paques|paas/, "Pacific/Easter"],
  [-5, /[ck]anad|eastern|indiana|haiti|turks/, "America/New_York"],
  [-5, /ha[vb]an|avana/, "America/Havana"],
  [-4, /[ck]anad|atlanti/, "America/Halifax"],
  [-4, /santiago/, "America/Santiago"],
  [-3.5, /foundland|fundland|terr/, "America/St_Johns"],
  [-3, /miquelon/, "America/Miquelon"],
  [-2, /gr(?:ee|oe|o)nl/, "America/Nuuk"],
  [-1, /a[cz]+or/, "Atlantic/Azores"],
  [0, /dublin|lond/, "Europe/London"],
  [1, /amsterd|berlin|madrid|paris|budapest|sarajevo/, "Europe/Berlin"],
  [2, /ath?en|helsin|chisinau/, "Europe/Athens"],
  [2, /[ck]airo|caire/, "Africa/Cairo"],
  [2, /be[iy]ro?ut/, "Asia/Beirut"],
  [2, /[jg]eru[sz]al/, "Asia/Jerusalem"],
  [9.5, /adelaid/, "Australia/Adelaide"],
  [10, /melbourne|hobart/, "Australia/Sydney"],
  [10.5, /howe/, "Australia/Lord_Howe"],
  [11, /norfolk/, "Pacific/Norfolk"],
  [12, /auckland/, "Pacific/Auckland"],
  [12.75, /chatham/, "Pacific/Chatham"],
];

/** `hours` is the offset that the name states. Some leave it out, and then its words must fit one zone alone. */
export function displayedZone(name: string, hours: number | undefined): string | undefined {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = hours === undefined ? plain.replace(/\([^()]*\)/g, "") : plain;
  const fitting = CHANGING.filter(([offset, sign]) => (hours ?? offset) === offset && sign.test(words));
  return fitting.length === 1 ? fitting[0]?.[2] : undefined;
}
