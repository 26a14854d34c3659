import { spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

export const PROJECT = join(import.meta.dirname, '../..');

export const linkModules = (folder) =>
  symlinkSync(join(PROJECT, 'node_modules'), join(folder, 'node_modules'), 'junction');

/** Runs a line in a shell, or a program with arguments, free of this test run's variables. */
export function attempt(cwd, command, args) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(VITEST|NODE_ENV$|GIT_)/.test(name)),
  );
  const child = spawn(command, args ?? [], { cwd, env, shell: !args });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return new Promise((done) => child.on('close', (status) => done({ status, output })));
}

export async function run(...command) {
  const { status, output } = await attempt(...command);
  expect(status, output).toBe(0);
  return output;
}
