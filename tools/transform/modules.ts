/**
 * Has a module announce its top-level names, so that a hot reload can tell an old class or table from the
 * new one. See src/engine/replay/carry/modules.ts. Like all of this folder, it also runs in a browser.
 */
import type { ESTree } from 'vite';
import { namesIn } from './syntax.ts';

/** Getters, since the module has yet to run. */
function gettersOf(names: string[]): string {
  return `{${[...new Set(names)].map((name) => `get ${name}(){return ${name}}`).join()}}`;
}

/** A statement to go first in a module with no types. `gameFileOf` gives the file that an import means, if that is the game's. */
export async function announcementOf(
  { body }: ESTree.Program,
  file: string,
  gameFileOf: (source: string) => Promise<string | undefined>,
): Promise<string> {
  const imports: string[] = [];
  const imported: string[] = [];
  const external: string[] = [];
  for (const statement of body) {
    if (!('source' in statement) || !statement.source) continue;
    const other = await gameFileOf(statement.source.value);
    if (other) imports.push(other);
    if (statement.type !== 'ImportDeclaration') continue;
    (other ? imported : external).push(...statement.specifiers.map(({ local }) => local.name));
  }
  const facts = JSON.stringify({ file, imports, imported });
  const own = gettersOf([...body.flatMap(namesIn), ...imported]);
  return `(globalThis.pixelfitModules??=[]).push({...${facts},own:${own},external:${gettersOf(external)}});`;
}
