// What a build ships, keeps private and refuses.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createLogger } from 'vite';
import { expect, test } from 'vitest';
import { headless } from '../../src/engine/testing';
import { Catalog } from '../../tools/assets/catalog.ts';
import { decodeWebp } from '../../tools/assets/images/photos.ts';
import { pixelfit } from '../../tools/vite/index.ts';
import { png } from '../support/files.ts';
import { productionBuild } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

const PROJECT = join(import.meta.dirname, '../..');
const dot = (color = 0) => png(1, 1, () => color);

async function build(files, { code = '', options = '', mode } = {}) {
  const root = tempFolder({
    'index.html': '<script type="module" src="src/main.ts"></script>',
    'src/main.ts': `import assets from 'virtual:assets';
      import { startGame } from './engine/browser';
      import { game } from './game';
      startGame({ ...game, assets });`,
    'src/game.ts': `export const game = { id: 'a', ${options} scenes: { a: () => ({ draw(g) { ${code} } }) } };`,
    'public/icon.png': dot(),
    ...files,
  });
  symlinkSync(join(PROJECT, 'src/engine'), join(root, 'src/engine'), 'junction');
  let said = '';
  const customLogger = { ...createLogger('silent'), info: (line) => (said += line) };
  await productionBuild({
    root,
    mode,
    customLogger,
    configFile: false,
    plugins: [pixelfit({ id: 'a', title: 'A', description: '' })],
  });
  const paths = readdirSync(join(root, 'dist'), { recursive: true }).map((path) =>
    path.replaceAll('\\', '/'),
  );
  const read = (pattern) =>
    readFileSync(
      join(
        root,
        'dist',
        paths.find((path) => pattern.test(path)),
      ),
    );
  return { paths, said, read, pack: JSON.parse(read(/assets-.*json/)) };
}

test("a hidden layer's sketch stays private, unless the game asks for it", async () => {
  const layer = (name, source, visible) =>
    `<imagelayer name="${name}" visible="${visible}"><image source="${source}"/></imagelayer>`;
  const files = {
    'art/tracing.png': dot(0x123456),
    'art/sky.png': dot(0x0000ff),
    'public/assets/night.png': dot(0x000001),
    'public/assets/room.tmx': `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      ${layer('Sketch', '../../art/tracing.png', 0)}${layer('Sky', '../../art/sky.png', 1)}${layer('Night', 'night.png', 0)}</map>`,
  };
  const shipped = ({ pack, read }) => [
    JSON.stringify(pack).includes('tracing'),
    decodeWebp(read(/\/assets-.*webp/)).data.includes(0x56),
  ];
  const plain = await build(files, { code: "g.map('room', { hide: ['Sketch'] })" });
  expect(shipped(plain)).toEqual([false, false]);
  expect(
    shipped(await build(files, { code: "g.map('room', { only: ['Sky', 'Sketch'] })" })),
  ).toEqual([true, true]);

  const draw = async (only) =>
    (
      await headless({
        id: 'a',
        assets: { '': plain.pack },
        scenes: { a: () => ({ draw: (g) => g.map('room', { only }) }) },
      })
    ).draw();
  await draw(['Sky', 'Night']);
  await expect(draw(['Sketch'])).rejects.toThrow(
    /"Sketch" of "room" does not ship.*only: \['Sketch'\]/,
  );
});

test('only what the manual lists is left out, and the embed size comes from the definition', async () => {
  const sprites = ['icon_autosave', 'call-backup', 'my_bak', '~home', 'backup/plan'];
  const kept = ['.htaccess', '.well-known/security.txt', 'my-backup.txt'];
  const leftOut = ['.env.local', '.git/config', '.DS_Store', 'notes.txt~', 'backups/a.txt'];
  const { paths, pack, said } = await build(
    Object.fromEntries([
      ...sprites.map((key) => [`public/assets/${key}.png`, dot()]),
      ...[...kept, ...leftOut].map((path) => [`public/${path}`, 'x']),
    ]),
    { mode: 'itch', options: 'width: 320, height: 180,' },
  );
  expect(Object.keys(pack.sprites).sort()).toEqual(sprites.sort());
  expect([...kept, ...leftOut].filter((path) => paths.includes(path))).toEqual(kept);
  expect(said).toContain('960 x 540');
});

const font = readFileSync(createRequire(import.meta.url).resolve('galmuri/dist/Galmuri11.ttf'));
const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;

test.each([
  ['a.ldtk', Buffer.from('{"name":"Café"}', 'latin1'), 'not UTF-8'],
  ['a.json', Buffer.from('{"name":"Café"}', 'latin1'), 'not UTF-8'],
  ['a.json', deep, 'limit of 500 levels'],
  ['a.ldtk', deep, 'limit of 500 levels'],
  ['a.tmj', `{"layers":${deep}}`, 'limit of 500 levels'],
  ['f.65px.ttf', font, 'from 1 to 64'],
  ['f.0px.ttf', font, 'from 1 to 64'],
  ['f.64px.ttf', font, 'over the limit'],
])('%s is refused by name (%#)', (name, content, message) => {
  const root = tempFolder({ [`assets/${name}`]: content });
  expect(new Catalog(join(root, 'assets'), root).read().bad[0].message).toMatch(
    RegExp(`^assets/${name}: .*${message}`),
  );
});
