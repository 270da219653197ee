export const isUntrusted = (code: string): boolean => /CERT|^UNABLE_TO_/.test(code);

export const TRUST_IT = "check the host's name, or name your own authority in NODE_EXTRA_CA_CERTS";

/** Since macOS 15, a program without the Local Network permission is told only that there is no route. */
export const localNetworkRemedy = (code: string, platform: NodeJS.Platform): string | undefined =>
  platform === "darwin" && code === "EHOSTUNREACH"
    ? "if it is on your own network, macOS may be barring the way: allow node in System Settings, " +
      "Privacy & Security, Local Network or, if it is not listed there, start Insula from Terminal"
    : undefined;
