// Builds fixture games, and serves them as itch.io does: from a subfolder, with 403 for the rest.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { build } from 'vite';
import { listFiles } from '../../tools/assets/files/scan.ts';
import { pixelfit } from '../../tools/vite/index.ts';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.webp': 'image/webp',
};

export const FIXTURES = join(import.meta.dirname, '../fixtures');

/** Runs Vite as a user's build does, without the test runner's NODE_ENV. */
export async function productionBuild(config) {
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  try {
    return await build({ logLevel: 'silent', ...config });
  } finally {
    process.env.NODE_ENV = NODE_ENV;
  }
}

export function buildGame(root, publicDir, outDir, { mode, ...game } = {}) {
  const plugins = [pixelfit({ id: 'fixture', title: 'Fixture', description: '', ...game })];
  return productionBuild({
    configFile: false,
    root,
    publicDir,
    mode,
    plugins,
    build: { outDir, emptyOutDir: true },
  });
}

/** Serves `folder/x` at /html/x, minding letter case, under a strict security policy. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const [, site, path] = /^\/html\/([\w-]+)\/([^?]*)/.exec(decodeURI(request.url)) ?? [];
    if (!site || !listFiles(join(folder, site)).includes(path))
      return response.writeHead(403).end('Forbidden');
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    if (!site.startsWith('host'))
      response.setHeader('Content-Security-Policy', "default-src 'self'");
    response.end(await readFile(join(folder, site, path)));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}
