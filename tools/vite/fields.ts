/** Has the classes of each of the game's modules list their fields. */
import { fileURLToPath } from 'node:url';
import { normalizePath, parseSync, type Plugin } from 'vite';
import { withFields } from '../transform/fields.ts';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));

export function fieldsPlugin(): Plugin {
  return {
    name: 'pixelfit:fields',
    // Parameter properties and optional fields go with the types.
    enforce: 'pre',
    transform: {
      filter: {
        id: { include: /\.m?[jt]s$/, exclude: /\/node_modules\// },
        code: /\bclass\b/,
      },
      handler(code, id) {
        const { command, cacheDir } = this.environment.config;
        if (id.startsWith(ENGINE) || id.startsWith(cacheDir)) return;
        const { program, errors } = parseSync(id, code);
        // The compiler, which comes next, says what is wrong.
        if (errors.length > 0) return;
        const edited = withFields(code, program, command === 'build');
        return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
      },
    },
  };
}
