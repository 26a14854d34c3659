import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import { pixelfit } from '../../tools/vite/index.ts';

export default defineConfig({
  root: resolve(import.meta.dirname, '..'),
  cacheDir: '../node_modules/.vite-examples',
  plugins: [
    pixelfit({ id: 'examples', title: 'Pixelfit examples', description: 'One topic each.' }),
  ],
});
