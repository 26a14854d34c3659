/** Lists a folder's files, without those that editors and operating systems leave behind. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** docs/reference/assets.md lists these. Nothing may be left out by a rule that it lacks. */
const LEFTOVER =
  /^(\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|backups|autosave|#.*#)$|~$|\.(bak|autosave|backup)(\.\w+)?$|\.(tmp|swp|orig|old)$/i;
/** A web server has a use for other dot-files, such as `.htaccess`. These would only leak. */
const PRIVATE = /^\.(git.*|env.*|svn|hg|npmrc|idea|vscode)$/i;
/** Deeper than this is a loop of links. */
const MAX_DEPTH = 32;

/** Paths relative to the folder, with forward slashes, in a fixed order. */
export function listFiles(folder: string, depth = 0): string[] {
  if (!existsSync(folder)) return [];
  if (depth > MAX_DEPTH) throw new Error(`${folder}: folders nest more than ${MAX_DEPTH} deep.`);
  return readdirSync(folder)
    .filter((name) => !LEFTOVER.test(name) && !PRIVATE.test(name))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats?.isDirectory()) return stats ? [name] : [];
      return listFiles(path, depth + 1).map((inner) => `${name}/${inner}`);
    });
}
