import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
};

/** Serves a folder to this machine, gzipped as hosts do, and cross-origin isolated so that the timer counts microseconds. */
export async function serve(folder) {
  const zipped = new Map();
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", so a path cannot leave the folder.
      const { pathname } = new URL(request.url, 'http://127.0.0.1');
      const file = await readFile(join(folder, pathname));
      const isText = /\.(html|js|json|css)$/.test(pathname);
      if (isText && !zipped.has(pathname)) zipped.set(pathname, gzipSync(file));
      const body = zipped.get(pathname) ?? file;
      response.writeHead(200, {
        ...(isText && { 'Content-Encoding': 'gzip' }),
        'Content-Type': TYPES[extname(pathname)] ?? 'application/octet-stream',
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Cross-Origin-Embedder-Policy': 'require-corp',
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
