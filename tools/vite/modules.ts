/** On the dev server and under Vitest: has each of the game's modules announce its top-level names. */
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, parseSync, type Plugin } from 'vite';
import { announcementOf } from '../transform/modules.ts';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const SCRIPT = /(?<!\.test)\.m?[jt]s$/;

export function modulesPlugin(): Plugin {
  return {
    name: 'pixelfit:modules',
    apply: 'serve',
    async transform(code, id) {
      const { root } = this.environment.config;
      const isOfGame = (path: string): boolean =>
        path.startsWith(`${root}/src/`) && !path.startsWith(ENGINE);
      if (!isOfGame(id) || !SCRIPT.test(id)) return;
      const announcement = await announcementOf(
        parseSync(id, code).program,
        posix.relative(root, id),
        async (source) => {
          const path = (await this.resolve(source, id))?.id ?? '';
          return isOfGame(path) ? posix.relative(root, path) : undefined;
        },
      );
      // On the first line, so that the others keep their numbers.
      return { code: announcement + code, map: null };
    },
  };
}
