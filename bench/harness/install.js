import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ENGINES } from './engines.js';
import { BENCH, ROOT } from './paths.js';

/** Installs the peers, if one of these engines is missing. */
export function installPeers(engines) {
  const manifests = engines.map((engine) => ENGINES[engine].manifest);
  if (
    [...manifests, 'bench/node_modules/pathfinding'].every((path) => existsSync(join(ROOT, path)))
  )
    return;
  console.log('Installing the other engines. This happens once.');
  execSync('npm ci --no-audit --no-fund', { cwd: BENCH, stdio: 'inherit' });
}
