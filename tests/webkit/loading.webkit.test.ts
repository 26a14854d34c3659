import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { build } from '../browser/support/hosted-game.ts';
import { createLine } from '../browser/support/line.ts';
import { openInWebKit } from './webkit.ts';

test('WebKit fetches each file once, and the first assets beside the script', async () => {
  const line = await createLine(join(await build(), 'dist'));
  const assets = () => line.requests.filter((path) => /\.(json|webp)$/.test(path));
  // The game's script stalls, and the watching one is there before the page has ended, as if it were cached.
  function allow(path, size) {
    if (/index-/.test(path)) return assets().length < 4 ? 20 : size;
    return /html$/.test(path) && !Object.keys(line.sent).join().includes('boot') ? size - 1 : size;
  }
  line.allow = allow;
  const timer = setInterval(line.flush, 100);
  onTestFinished(() => clearInterval(timer));
  const page = await openInWebKit(line.url);
  await page.until(() => window.game?.tick > 0).toBe(true);
  const files = line.requests.filter((path) => path.startsWith('/assets/'));
  expect(files.toSorted()).toEqual([...new Set(files)].sort());
});
