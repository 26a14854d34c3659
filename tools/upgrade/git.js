import { spawnSync } from 'node:child_process';

/** @typedef {{ cwd?: string, input?: string, env?: Record<string, string> }} Options */
/** @typedef {{ mode: string, blob: string, path: string }} Entry A file of a tree. */

/** @type {(args: string[], options?: Options) => { ok: boolean, stdout: string, stderr: string }} */
export function tryGit(args, { env, ...options } = {}) {
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    ...options,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw new Error(`This needs git, which did not run: ${error.message}`);
  return { ok: status === 0, stdout, stderr };
}

/**
 * Returns what it prints, or throws that.
 * @type {(args: string[], options?: Options) => string}
 */
export function git(args, options) {
  const { ok, stdout, stderr } = tryGit(args, options);
  if (!ok) throw new Error(stderr.trim());
  return stdout.trimEnd();
}

/** @type {(text: string) => string[]} */
export const splitAtZeros = (text) => text.split('\0').filter(Boolean);

/**
 * The files of a tree that are under the folder in which git runs, or with `--full-tree` all of them.
 * @type {(args: string[], options?: Options) => Entry[]}
 */
export function entriesOf(args, options) {
  return splitAtZeros(git(['ls-tree', '-r', '-z', ...args], options)).map((line) => {
    const [, mode, blob, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
    return { mode, blob, path };
  });
}
