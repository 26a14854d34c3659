/** A copy of the project to edit, for the measurements that need a dev server or many assets. */
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createServer } from 'vite';

const PARTS = ['package.json', 'index.html', 'vite.config.ts', 'tools', 'src', 'public'];

export function copyProject({ root, temp }, name) {
  const folder = join(temp, name);
  for (const part of PARTS) cpSync(join(root, part), join(folder, part), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const write = (path, content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  return { folder, write };
}

/** Opens the copy's game on a dev server, and gives `work` the page. */
export async function onDevServer({ open }, { folder }, work) {
  process.env.NODE_ENV = 'development';
  const server = await createServer({
    root: folder,
    cacheDir: join(folder, '.cache'),
    logLevel: 'error',
    server: { port: 0, host: '127.0.0.1' },
  });
  try {
    await server.listen();
    const page = await open(server.resolvedUrls.local[0]);
    await page.waitForFunction('window.game', null, { polling: 50, timeout: 60_000 });
    // A reload goes by how long the ticks took.
    await page.evaluate('void (performance.now = probe.realNow)');
    return await work(page);
  } finally {
    await server.close();
  }
}

/** Milliseconds from a save until the game says that it has reloaded, the median of some rounds. */
export async function reloadTime({ median }, page, save, { rounds = 5, before } = {}) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await before?.();
    await page.evaluate("document.querySelector('[role=status]').textContent = ''; probe.sync()");
    await page.waitForTimeout(300);
    const start = performance.now();
    save(round);
    await page.waitForFunction(
      "document.querySelector('[role=status]').textContent.startsWith('Reloaded.')",
      null,
      { polling: 5 },
    );
    times.push(performance.now() - start);
  }
  return median(times);
}
