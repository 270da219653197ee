/**
 * Homebrew keeps each version in a folder of its own, which an upgrade removes, and Node reports that folder as its
 * path. The formula's link in `opt` always leads to the version in use.
 */
export const outlastingUpgrades = (path: string): string =>
  path.replace(/\/Cellar\/(node(?:@\d+)?)\/[^/:]+\//g, "/opt/$1/");
