// The flags by which `npm run shot` and `npm run playtest` start somewhere else than at the beginning.
import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';

export const START_FLAGS = /** @type {const} */ ({
  scene: { type: 'string' },
  params: { type: 'string' },
  save: { type: 'string' },
});

/**
 * npm runs a script in the project's folder, wherever the command was typed.
 * @type {(path: string) => string}
 */
export const asTyped = (path) => resolve(process.env.INIT_CWD ?? '.', path);

/** @type {(path: string | undefined) => string | undefined} */
export const textOf = (path) =>
  path === undefined ? undefined : new TextDecoder().decode(readFileSync(asTyped(path)));

/** @type {(seed: string) => number | string} */
export const seedOf = (seed) => (/^\d+$/.test(seed) ? Number(seed) : seed);

/** @type {(flags: { scene?: string, params?: string, save?: string }) => { scene?: string, params?: unknown, save?: string }} */
export function startOf({ scene, params, save }) {
  if (params !== undefined && scene === undefined) throw new Error('--params needs --scene.');
  try {
    return {
      scene,
      params: params === undefined ? undefined : JSON.parse(params),
      save: textOf(save),
    };
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new Error(`--params must be JSON, as in --params '{"level":2}', and not ${params}`, {
      cause,
    });
  }
}

/**
 * A file and line, as the terminal can open it.
 * @type {(place: string | undefined) => string}
 */
export const lineAt = (place) =>
  place ? `\n  At ${relative('.', place).replaceAll('\\', '/')}` : '';
