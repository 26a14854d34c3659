import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ENGINES } from './engines.js';
import { BENCH, ROOT } from './paths.js';

/** Installs the peers, if one of these engines is missing. */
export function installPeers(engines) {
  if (engines.every((engine) => existsSync(join(ROOT, ENGINES[engine].manifest)))) return;
  console.log('Installing the other engines. This happens once.');
  execSync('npm ci --no-audit --no-fund', { cwd: BENCH, stdio: 'inherit' });
}
