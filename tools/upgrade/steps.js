// What the changelog has to say to a game that goes from one release to another.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {import('./source.js').Release} Release */

/** @type {(release: Release) => string} */
const changelogOf = ({ folder }) => readFileSync(join(folder, 'CHANGELOG.md'), 'utf8');

/**
 * The lines that are new, each under its headings. A version that the game has had is left out, even if
 * its words have changed since.
 * @type {(base: Release, newest: Release) => string}
 */
export function stepsBetween(base, newest) {
  const known = new Set(changelogOf(base).split(/\r?\n/));
  const versions = changelogOf(newest)
    .split(/^(?=## )/m)
    .slice(1);
  const news = versions.flatMap((version) => {
    const [, commit] = /Released as commit `(\w+)`/.exec(version) ?? [];
    if (commit && base.history.some((one) => one.startsWith(commit))) return [];
    const parts = version.split(/^(?=### )/m).map((part) => {
      const [heading, ...lines] = part.split(/\r?\n/);
      return [heading, ...lines.filter((line) => line && !known.has(line))];
    });
    if (parts.every((lines) => lines.length === 1)) return [];
    return parts
      .filter((lines, at) => at === 0 || lines.length > 1)
      .map((lines) => lines.join('\n'));
  });
  return news.length > 0 ? `${news.join('\n\n')}\n` : 'The changelog has no new steps.\n';
}
