import { join } from 'node:path';
import { expect, test } from 'vitest';
import { build } from '../browser/support/hosted-game.ts';
import { createLine } from '../browser/support/line.ts';
import { openInWebKit } from './webkit.ts';

test('WebKit fetches each file once, and the first assets beside the script', async () => {
  const line = await createLine(join(await build(), 'dist'));
  const assets = () => line.requests.filter((path) => /\.(json|webp)$/.test(path));
  line.allow = (path, size) => (/index-/.test(path) ? 20 : size);
  const opened = openInWebKit(line.url);
  await expect.poll(assets, { timeout: 60_000 }).toHaveLength(4);
  line.allow = (_, size) => size;
  line.flush();
  await (await opened).until(() => window.game?.tick > 0).toBe(true);
  const files = line.requests.filter((path) => path.startsWith('/assets/'));
  expect(files.toSorted()).toEqual([...new Set(files)].sort());
});
