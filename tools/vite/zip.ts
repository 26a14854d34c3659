/** What the builds for itch.io and the portals share. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { zipSync } from 'fflate';
import type { Rolldown } from 'vite';
import { askDefinition, type Facts } from '../definition/ask.js';
import { PORTALS } from '../hosts/portals.ts';
import type { Files } from '../hosts/references.ts';

/** So that the same game makes the same zip. */
const FIXED_TIME = new Date(2020, 0, 1);
/** Not a style, nor one of Vite's own modules. */
const SCRIPT = /^(?!\0).*\.m?[jt]sx?$/;

export const isZipped = (mode: string): boolean => mode === 'itch' || Object.hasOwn(PORTALS, mode);

export function filesOf(bundle: Rolldown.OutputBundle): Files {
  return new Map(
    Object.entries(bundle).map(([path, file]) => [
      path,
      Buffer.from(file.type === 'chunk' ? file.code : file.source),
    ]),
  );
}

export const zipPathOf = (name: string): string =>
  join('release', `${name.replace(/[^\w-]+/g, '-')}.zip`);

/** Returns a line that says so. */
export function writeZip(root: string, name: string, files: Files): string {
  const zip = zipSync(Object.fromEntries(files), { level: 9, mtime: FIXED_TIME });
  const path = zipPathOf(name);
  mkdirSync(join(root, 'release'), { recursive: true });
  writeFileSync(join(root, path), zip);
  return `Wrote ${path} (${Math.ceil(zip.length / 1000)} kB).`;
}

/** From the definition that the page's scripts give to `startGame`. */
export async function sizeOf(plugin: Rolldown.PluginContext): Promise<Facts['size']> {
  const { root, mode } = plugin.environment.config;
  const imported = plugin.getModuleInfo(`${root}/index.html`)?.importedIds ?? [];
  const scripts = imported.filter((id) => SCRIPT.test(id)).map((id) => posix.relative(root, id));
  return (await askDefinition(root, { mode, scripts })).size;
}
