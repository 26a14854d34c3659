// Asks about the game's definition. The game loads in a process of its own, since its code may print, hang or crash.
import { fork } from 'node:child_process';
import { join } from 'node:path';

const SECONDS = 30;

/**
 * @typedef {{ mode: string, scripts?: string[] }} Question `scripts` are those of a page, from the project's root.
 * @typedef {object} Facts
 * @property {Partial<import('../../src/engine/core/fit.ts').FitOptions>} size As the definition states it.
 * @property {Record<string, string[]>} untranslated The engine's texts that each language but English lacks.
 */

/**
 * Rejects with the cause if the definition cannot be loaded.
 * @type {(root: string, question: Question) => Promise<Facts>}
 */
export function askDefinition(root, question) {
  const child = fork(join(import.meta.dirname, 'answer.js'), [JSON.stringify(question)], {
    cwd: root,
    execArgv: [],
    stdio: 'ignore',
    timeout: 1000 * SECONDS,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve, reject) => {
    child.once(
      'message',
      (/** @type {{ facts?: Facts, problem?: string }} */ { facts, problem }) => {
        child.kill('SIGKILL');
        if (facts) resolve(facts);
        else reject(new Error(problem));
      },
    );
    child.once('error', reject);
    child.once('close', () => reject(new Error('The game did not finish loading under Node.')));
  });
}
