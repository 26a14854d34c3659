/** Production builds: Pixelfit's through its own plugin, and the others through plain Vite. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { build, normalizePath, runnerImport } from 'vite';
import { ROOT } from './paths.js';

/** Imports a TypeScript file, by its path from the repository's root. */
export async function importTs(file) {
  return (await runnerImport(resolve(ROOT, file), { logLevel: 'error' })).module;
}

let plugin;

/** Builds a page around the script `entry`, writing the page's source in `root`. */
export async function buildPage({ entry, root, outDir, publicDir, plain, game, vite }) {
  mkdirSync(root, { recursive: true });
  writeFileSync(
    join(root, 'index.html'),
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<style>html, body { margin: 0; height: 100%; overflow: hidden; background: #000 } canvas { display: block }</style>
</head>
<body><script type="module" src="${normalizePath(relative(root, resolve(ROOT, entry)))}"></script></body>
</html>`,
  );
  const plugins = [];
  if (!plain) {
    const { pixelfit } = await (plugin ??= importTs('tools/vite/index.ts'));
    plugins.push(pixelfit({ id: 'bench', title: 'Bench', description: '', ...game }));
  }
  // Importing TypeScript leaves this at "development", which a build would obey.
  process.env.NODE_ENV = 'production';
  await build({
    configFile: false,
    logLevel: 'error',
    base: './',
    root,
    publicDir,
    plugins,
    build: { outDir, emptyOutDir: true, reportCompressedSize: false },
    ...vite,
  });
}
