// Installs the site's own packages, if any are missing.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const SITE = import.meta.dirname;
const { devDependencies } = JSON.parse(readFileSync(join(SITE, 'package.json'), 'utf8'));
if (Object.keys(devDependencies).some((name) => !existsSync(join(SITE, 'node_modules', name)))) {
  console.log("Installing the site's packages. This happens once.");
  execSync('npm ci --include=dev --no-audit --no-fund', { cwd: SITE, stdio: 'inherit' });
}
