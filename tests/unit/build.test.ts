// What a build ships, keeps private and refuses.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createLogger, createServer, createServerModuleRunner } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { headless } from '../../src/engine/testing';
import { Catalog } from '../../tools/assets/catalog.ts';
import { decodeWebp } from '../../tools/assets/images/photos.ts';
import { assetsPlugin } from '../../tools/vite/assets.ts';
import { pixelfit } from '../../tools/vite/index.ts';
import { png, writeFiles } from '../support/files.ts';
import { productionBuild } from '../support/site.ts';
import { tempFolder } from '../support/temp.ts';

const PROJECT = join(import.meta.dirname, '../..');
const dot = (color = 0) => png(1, 1, () => color);

async function build(files, { code = '', options = '', mode, include } = {}) {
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
    plugins: [pixelfit({ id: 'a', title: 'A', description: '', include })],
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

const imageLayer = (name, source, visible) =>
  `<imagelayer name="${name}" visible="${visible}"><image source="${source}"/></imagelayer>`;
const level = (identifier, bgRelPath) => ({
  ...{ identifier, iid: identifier, pxWid: 1, pxHei: 1, layerInstances: [], bgRelPath },
});
const TRACED = {
  'art/tracing.png': dot(0x111111),
  'art/photos/holiday.png': dot(0x222222),
  'art/photos-private/passport.png': dot(0x333333),
  'art/sky.png': dot(0x444444),
  'public/assets/night.png': dot(0x555555),
  'public/assets/room.tmx': `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    ${imageLayer('Sketch', '../../art/tracing.png', 0)}${imageLayer('Sky', '../../art/sky.png', 1)}
    ${imageLayer('Night', 'night.png', 0)}${imageLayer('Lost', 'C:/Users/ada/diary.png', 0)}</map>`,
  'public/assets/world.ldtk': {
    jsonVersion: '1.5.3',
    defs: { tilesets: [], layers: [], entities: [] },
    levels: [
      level('Beach', '../../art/photos/holiday.png'),
      level('Border', '../../art/photos-private/passport.png'),
      level('Cave', 'night.png'),
      level('Lost', 'C:/Users/ada/diary.png'),
    ],
  },
};

async function draw(pack, call) {
  const scenes = { a: () => ({ draw: call }) };
  (await headless({ id: 'a', assets: { '': pack }, scenes })).draw();
}
const layer = (name) => (g) => g.map('room', { only: [name] });
const background = (name) => (g) => g.map(`world#${name}`, { background: true });

/** The greys in the atlas, and the private names in the pack. */
function shipped({ pack, read }) {
  const { data } = decodeWebp(read(/\/assets-.*webp/));
  return [
    ...[0x11, 0x22, 0x33, 0x44, 0x55].filter((grey) => data.includes(grey)),
    ...new Set(
      JSON.stringify(pack)
        .match(/tracing|holiday|passport|diary/g)
        ?.sort(),
    ),
  ];
}

test('a private picture does not ship, whatever the source says, and drawing it is an error', async () => {
  const built = await build(TRACED, {
    code: "g.map('room', { only: ['Sketch'], background: true })",
  });
  expect(shipped(built)).toEqual([0x44, 0x55]);
  for (const call of [
    layer('Sky'),
    layer('Night'),
    background('Cave'),
    (g) => g.map('world#Beach'),
  ])
    await draw(built.pack, call);
  for (const call of [layer('Sketch'), layer('Lost'), background('Beach'), background('Lost')])
    await expect(draw(built.pack, call)).rejects.toThrow(/does not ship.*"include" in .*config.ts/);
});

test('a private picture ships if config.ts lists it or its folder', async () => {
  const built = await build(TRACED, { include: ['./art/Tracing.png', 'art\\photos'] });
  expect(shipped(built)).toEqual([0x11, 0x22, 0x44, 0x55, 'holiday', 'tracing']);
  for (const call of [layer('Sketch'), background('Beach')]) await draw(built.pack, call);
});

async function devServer(root, more) {
  const server = await createServer({
    ...{ root, configFile: false, logLevel: 'silent', ...more },
    server: { middlewareMode: true, ws: false },
    optimizeDeps: { noDiscovery: true },
    plugins: [assetsPlugin({}, [])],
  });
  onTestFinished(() => server.close());
  return server;
}

test('on the dev server, the error names the file to list, or why it cannot be read', async () => {
  const { environments } = await devServer(tempFolder(TRACED));
  const runner = createServerModuleRunner(environments.ssr, { hmr: false });
  const pack = (await runner.import('virtual:assets')).default[''];
  for (const [call, message] of [
    [layer('Sketch'), /"Sketch" of "room" does not ship.*include: \['art\/tracing.png'\]/],
    [background('Beach'), /"world#Beach" does not ship.*include: \['art\/photos\/holiday.png'\]/],
    [layer('Lost'), /diary.png", outside the project/],
    [background('Lost'), /diary.png", outside the project/],
    [(g) => g.tiles(pack.maps.room.layers[0]), /include: \['art\/tracing.png'\]/],
  ])
    await expect(draw(pack, call)).rejects.toThrow(message);
});

test('a saved asset reaches the page by no call that Vite means to remove', async () => {
  const root = tempFolder({ 'public/assets/a.png': dot() });
  const warn = vi.fn();
  const customLogger = { ...createLogger('silent'), warn, warnOnce: warn };
  const { environments, watcher } = await devServer(root, { future: 'warn', customLogger });
  await environments.client.transformRequest('virtual:assets');
  const send = vi.spyOn(environments.client.hot, 'send');
  writeFiles(root, { 'public/assets/a.png': dot(1) });
  watcher.emit('all', 'change', join(root, 'public/assets/a.png'));
  await vi.waitFor(() => expect(send).toHaveBeenCalled(), 30_000);
  expect(warn.mock.calls).toEqual([]);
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
