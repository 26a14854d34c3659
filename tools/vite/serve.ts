/**
 * The dev server gives out only what the game needs, since `npm run phone` opens it to a whole
 * network. Vite would serve every file of the project.
 */
import { statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { listFiles } from '../assets/files/scan.ts';

export function servePlugin(): Plugin {
  return {
    name: 'pixelfit:serve',
    apply: 'serve',
    config: ({ root = '.', server }) => ({
      server: {
        // Vite adds each file that an allowed one imports or refers to.
        fs: { strict: 'extended', allow: [resolve(root, 'index.html')] },
        // The watcher drops a change that follows another within 50 ms, as an editor's second write can.
        watch:
          server?.watch === null
            ? null
            : { awaitWriteFinish: { stabilityThreshold: 50, pollInterval: 10 } },
      },
    }),
    configureServer({ middlewares, config: { publicDir } }) {
      middlewares.use((request, response, next) => {
        const path = decodeURIComponent(request.url!.replace(/[?#].*/, ''));
        const file = posix.normalize(path.replaceAll('\\', '/')).slice(1);
        const isPublic = statSync(join(publicDir, file), { throwIfNoEntry: false })?.isFile();
        // As in a build: packs stand in for the editors' files, which hold hidden layers.
        const ships = (): boolean =>
          !file.startsWith('assets/') && listFiles(publicDir).includes(file);
        if (isPublic && !ships()) response.writeHead(403).end();
        else next();
      });
    },
  };
}
