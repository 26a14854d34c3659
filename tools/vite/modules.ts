/**
 * On the dev server and under Vitest: has each of the game's modules announce its top-level names, so
 * that a hot reload can tell an old class or table from the new one. See src/engine/replay/carry/modules.ts.
 */
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, parseSync, type Plugin } from 'vite';
import { namesIn } from './syntax.ts';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const SCRIPT = /(?<!\.test)\.m?[jt]s$/;

/** Getters, since the module has yet to run. */
function gettersOf(names: string[]): string {
  return `{${[...new Set(names)].map((name) => `get ${name}(){return ${name}}`).join()}}`;
}

export function modulesPlugin(): Plugin {
  return {
    name: 'pixelfit:modules',
    apply: 'serve',
    async transform(code, id) {
      const { root } = this.environment.config;
      const isOfGame = (path: string): boolean =>
        path.startsWith(`${root}/src/`) && !path.startsWith(ENGINE);
      if (!isOfGame(id) || !SCRIPT.test(id)) return;
      const { body } = parseSync(id, code).program;
      const imports: string[] = [];
      const imported: string[] = [];
      const external: string[] = [];
      for (const statement of body) {
        if (!('source' in statement) || !statement.source) continue;
        const path = (await this.resolve(statement.source.value, id))?.id ?? '';
        if (isOfGame(path)) imports.push(posix.relative(root, path));
        if (statement.type !== 'ImportDeclaration') continue;
        const names = statement.specifiers.map(({ local }) => local.name);
        (isOfGame(path) ? imported : external).push(...names);
      }
      const facts = JSON.stringify({ file: posix.relative(root, id), imports, imported });
      const own = gettersOf([...body.flatMap(namesIn), ...imported]);
      const module = `{...${facts},own:${own},external:${gettersOf(external)}}`;
      // On the first line, so that the others keep their numbers.
      return { code: `(globalThis.pixelfitModules??=[]).push(${module});${code}`, map: null };
    },
  };
}
