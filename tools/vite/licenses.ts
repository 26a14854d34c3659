/** Ships licenses.txt: Vite lists the bundled packages, and this adds what Vite cannot see. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import type { Contents } from '../assets/finish.ts';
import type { GameConfig } from '../config.ts';

const FILE = 'licenses.txt';
const { resolve } = createRequire(import.meta.url);

export function licensesPlugin({ offline }: GameConfig, credits: Contents['credits']): Plugin {
  return {
    name: 'pixelfit:licenses',
    config: () => ({ build: { license: { fileName: FILE } } }),
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const list = bundle[FILE];
        if (list?.type !== 'asset') return;
        // The engine's notice is a file of its own, since LICENSE is the game author's to change.
        const notices = [
          ['Pixelfit (MIT)', './engine-license.txt'],
          ['Galmuri, the bundled font (OFL-1.1)', 'galmuri/dist/LICENSE.txt'],
        ];
        if (offline && this.environment.config.mode !== 'itch') {
          notices.push(['Workbox (MIT)', 'workbox-core/LICENSE']);
        }
        for (const [name, file] of notices) {
          list.source += `\n## ${name}\n\n${readFileSync(resolve(file), 'utf8').trim()}\n`;
        }
        for (const { path, text } of credits) list.source += `\n## ${path}\n\n${text.trim()}\n`;
      },
    },
  };
}
