/** Finds a browser for tests, or gets one. Tests never skip for want of it. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const DOWNLOAD = 'npx playwright-core install chromium';
const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

/** WebGL with no GPU, and no requests of the browser's own. */
export const CHROMIUM_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

function installed(): string | undefined {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const windows = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA];
  return [
    CHROME_PATH,
    ...COMMANDS.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...windows.map((folder) => folder && join(folder, 'Google/Chrome/Application/chrome.exe')),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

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
