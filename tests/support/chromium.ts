/** Finds a browser for tests, or gets one. Tests never skip for want of it. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { CHROMIUM_FLAGS, installedChromium as installed } from '../../tools/shot/chromium.js';

export { CHROMIUM_FLAGS };

const DOWNLOAD = 'npx playwright-core install chromium';

function attempt(notice: string, command: string): string | undefined {
  console.log(notice);
  spawnSync(command, { stdio: 'inherit', shell: true });
  return installed();
}

/** The path of a Chromium or Chrome. */
export function findChromium(): string {
  let path =
    installed() ?? attempt("No Chromium or Chrome found. Downloading Playwright's.", DOWNLOAD);
  if (!path && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    path = attempt(
      "The download failed. Running as root on Debian, so installing the system's chromium package.",
      'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium',
    );
  }
  if (!path) throw new Error(`The browser tests need Chromium or Chrome. Run: ${DOWNLOAD}`);
  return path;
}
