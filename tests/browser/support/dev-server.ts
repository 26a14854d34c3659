// Runs the dev server on a copy of the project, which a test may edit.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../../support/files.ts';
import { tempFolder } from '../../support/temp.ts';

const PROJECT = join(import.meta.dirname, '../../..');

/** With `files`, those are the game; without, it is the project's own. */
export async function devServer(files) {
  const root = tempFolder();
  const copied = [
    'package.json',
    'index.html',
    'vite.config.ts',
    'tools',
    'src/engine',
    ...(files ? [] : ['src/game', 'public']),
  ];
  for (const path of copied) cpSync(join(PROJECT, path), join(root, path), { recursive: true });
  if (files)
    writeFiles(root, {
      'src/game/config.ts': "export const config = { id: 'dev', title: 'Dev', description: '' };",
      ...files,
    });
  symlinkSync(join(PROJECT, 'node_modules'), join(root, 'node_modules'), 'junction');
  const listen = async () => {
    const options = { port: 0, host: '127.0.0.1' };
    const made = await createServer({
      root,
      cacheDir: join(root, '.cache'),
      logLevel: 'silent',
      server: options,
    });
    return made.listen();
  };
  let server = await listen();
  onTestFinished(() => server.close());
  return {
    url: server.resolvedUrls.local[0],
    root,
    /** Resolves to the new address. */
    async restart(meanwhile = () => {}) {
      await server.close();
      meanwhile();
      server = await listen();
      return server.resolvedUrls.local[0];
    },
    logger: server.config.logger,
    /** Runs one of its files under Node. */
    load: (path) => server.ssrLoadModule(path),
    write: (path, content) => writeFiles(root, { [path]: content }),
    edit(path, from, to) {
      const before = readFileSync(join(root, path), 'utf8');
      if (before === before.replace(from, to)) throw new Error(`${path} has no ${from}`);
      writeFileSync(join(root, path), before.replace(from, to));
    },
  };
}

export const started = (page) =>
  page.waitForFunction(() => window.game?.viewport, {}, { polling: 50, timeout: 60_000 });

/** Does something, and resolves to the note that the game then shows. */
export async function noteAfter(page, act, pattern = '.') {
  await page.evaluate(() => void (document.querySelector('[role=status]').textContent = ''));
  await act();
  await page.waitForFunction(
    (pattern) => RegExp(pattern).test(document.querySelector('[role=status]').textContent),
    pattern,
    { polling: 20, timeout: 90_000 },
  );
  return page.evaluate(() => {
    const note = document.querySelector('[role=status]');
    note.hidden = true;
    return note.textContent;
  });
}
