/**
 * Under Node, Vite turns each use of an import into a call of a getter, which makes a tick several times
 * slower than in a browser. The engine's exports never change, so here they are read once.
 *
 *     import { move } from './collision'; // becomes: import { move as move$0 } from './collision'; const move = move$0;
 */
import { fileURLToPath } from 'node:url';
import MagicString from 'magic-string';
import { normalizePath, parseSync, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));

export function importsPlugin(): Plugin {
  return {
    name: 'pixelfit:imports',
    apply: 'serve',
    enforce: 'post',
    applyToEnvironment: ({ config }) => config.consumer === 'server',
    transform: {
      filter: { id: { include: /\.m?[jt]s$/, exclude: /\/node_modules\// } },
      async handler(code, id) {
        const edited = new MagicString(code);
        for (const statement of parseSync(id, code).program.body) {
          if (statement.type !== 'ImportDeclaration') continue;
          if (!(await this.resolve(statement.source.value, id))?.id.startsWith(ENGINE)) continue;
          for (const one of statement.specifiers) {
            if (one.type !== 'ImportSpecifier') continue;
            const { name } = one.local;
            edited.update(
              one.start,
              one.end,
              `${code.slice(one.imported.start, one.imported.end)} as ${name}$0`,
            );
            edited.prepend(`const ${name} = ${name}$0;`);
          }
        }
        if (edited.hasChanged()) {
          return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
        }
      },
    },
  };
}
