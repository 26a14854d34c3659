// `npm run check`: runs tsc and ESLint on src/, side by side. Each keeps a cache, and looks again only at
// what has changed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const CACHE = 'node_modules/.cache/pixelfit';

/** @type {(...args: string[]) => Promise<void>} */
async function node(...args) {
  const [status] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'close');
  if (status !== 0) process.exitCode = 1;
}

async function checkTypes() {
  await node('tools/precheck.js');
  await node(
    'node_modules/typescript/bin/tsc',
    '--incremental',
    '--tsBuildInfoFile',
    `${CACHE}/tsc`,
  );
}

await Promise.all([
  checkTypes(),
  node(
    'node_modules/eslint/bin/eslint.js',
    '--cache',
    '--cache-location',
    `${CACHE}/eslint`,
    'src',
  ),
]);
