// Installs the dependencies if any are missing, so that a fresh clone needs only `npm start`.
// Plain JavaScript, since it runs before anything that could compile TypeScript is there.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
// As Vite asks. On any other, npm leaves out its native part, and nothing would install it later.
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `This needs Node 20.19 or a later 20, or 22.12 or later. This is ${process.versions.node}.`,
  );
  process.exit(1);
}

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const names = Object.keys({ ...dependencies, ...devDependencies });
if (names.some((name) => !existsSync(`node_modules/${name}/package.json`))) {
  console.log('Installing the dependencies. This happens once.');
  // Through the shell, because npm is a batch file on Windows.
  const { status } = spawnSync('npm install --include=dev', { stdio: 'inherit', shell: true });
  process.exit(status ?? 1);
}
