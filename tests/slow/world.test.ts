// The farm of the examples, edited in mid-play on the real dev server.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NATIVE, open, screenshot, settle } from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';
import { png } from '../support/files.ts';

const FARM = 'src/game/farm.ts';
const SOURCE = readFileSync(join(import.meta.dirname, '../../examples/farm.ts'), 'utf8').replace(
  '../src/engine',
  '../engine',
);

async function playing(source, files) {
  const server = await devServer({
    'public/icon.png': png(1, 1, () => 0),
    [FARM]: source,
    'src/game/main.ts': `import assets from 'virtual:assets';
      import { startGame } from '../engine/browser';
      import farm from './farm';
      window.game = await startGame({ id: 'dev', assets, ...farm });`,
    ...files,
  });
  const page = await open({ url: server.url, screen: NATIVE });
  await started(page);
  const run = (frames) => page.evaluate((frames) => runFrames(frames), frames);
  async function tap(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
      await run(2);
    }
  }
  const after = (act) => noteAfter(page, act, 'Reloaded|refused');
  return { server, page, run, tap, after };
}

const gain = (type, field) => [`class ${type} {`, `class ${type} {\n${field}`];
const rename = (from, to) => [RegExp(`\\b${from}\\b`, 'g'), to];
const REFUSED = /^The edit is refused/;

/** Each is the change, and then what must hold of the world `w`, its `plants` and its `hens`; or else the note. */
const EDITS = [
  [gain('Hen', 'energy = 100;'), 'hens.every((hen) => hen.energy === 100)'],
  [
    gain('Plant', 'pests = new Set<string>();'),
    'new Set(plants.map((one) => one.pests.add(1))).size === plants.length',
  ],
  [gain('World', "season = 'spring';"), "w.season === 'spring'"],
  [['rate = 1', 'rate = 2'], 'hens.every((hen) => hen.rate === 2)'],
  [['price: 3', 'price: 4'], 'plants.every((one) => [4, 9].includes(one.crop.price))'],
  [rename('Hen', 'Duck'), "hens.every((hen) => hen.constructor.name === 'Duck')"],
  [['this.eggs += this.rate', 'this.eggs += this.rate; this.energy--'], 'hens[0].energy < 100'],
  [rename('lay', 'nest'), 'hens[0].nest && hens[0].energy < 99'],
  [rename('CROPS', 'SEEDS'), 'plants.every((one) => one.crop.days)'],
  [rename('melon', 'gourd'), 'plants.every((one) => one.crop.days)'],
  [gain('Duck', 'friend?: Duck;'), "'friend' in hens[0]"],
  [gain('World', 'rain = new Signal<number>();'), 'w.rain.emit(1) === undefined'],
  [['const SEEDS', 'const SPEED = 1;\nclass Bird { wings = 2; }\nconst SEEDS'], 'true'],
  [
    ['class Duck {', 'class Duck extends Bird {'],
    'hens.every((hen) => hen.wings === 2)',
    ['constructor(world: World) {', 'constructor(world: World) { super();'],
  ],
  [['wings = 2;', 'wings = 2; speed = SPEED;'], 'hens.every((hen) => hen.speed === 1)'],
  [['SPEED = 1', 'SPEED = 5'], 'hens.every((hen) => hen.speed === 5)'],
  [
    ['public crop: typeof SEEDS.turnip,', 'public crop: typeof SEEDS.turnip, public water = 3,'],
    'plants.every((one) => one.water === 3)',
  ],
  [['water = 3', 'water = 6'], 'plants.every((one) => one.water === 6)'],
  [
    ['age = 0;', 'age = 0; worth = 2 * Object.keys(SEEDS).length;'],
    'plants.every((one) => one.worth === 4)',
  ],
  [['worth = 2', 'worth = 3'], /Plant\.worth reaches only/],
  [rename('season', 'weather'), /World\.season has gone and World\.weather has come/],
  [["weather = 'spring';", "weather() { return 'rain'; }"], "w.weather() === 'rain'"],
  [
    rename('World', 'Farm'),
    "w.constructor.name === 'Farm' && plants.every((one) => one.world === w)",
  ],
  [rename('field', 'meadow'), /"field" is now "meadow"/],
  [['% 60', '% 30'], 'String(w.update).includes(30)'],
  [['glow: 0,', 'glow: 0, stars: 7,'], 'game.state.sky.stars === 7'],
  [['state: { sky }', 'state: { heaven: sky }'], /state\.sky has gone and state\.heaven/],
  [['super();', "super(); this.name = 'Quack';"], "hens.every((hen) => hen.name === 'Quack')"],
  [['super();', 'super(); this.born = world.ticks;'], /Duck\.born has no initial value/],
  [['super();', "super(); world.rain.connect(this, 'nest');"], /Duck\.constructor reaches only/],
  [gain('Farm', 'bank = new Map<string, number>();'), 'w.bank.size === 0'],
  [
    ['const SEEDS = {', 'const SEEDS = { leek: { days: 1, price: 1, color: 0 },'],
    'plants.every((one) => one.crop.days)',
  ],
  [[/gourd: .*\n/, ''], REFUSED],
  [
    ['leek: {', 'gourd: { days: 4, price: 20, color: 0 }, leek: {'],
    'plants.some((one) => one.crop.price === 20)',
  ],
  [['grow(): void', 'ripen(days = 1): void'], REFUSED],
  [
    ['ripen(days = 1): void', 'grow(): void { this.ripen(); }\nripen(days = 1): void'],
    '"ripen" in plants[0]',
  ],
  [
    ['class Bird {', 'class Barn { hay = 9; }\nclass Bird {'],
    'w.barn.hay === 9',
    gain('Farm', 'barn = new Barn();'),
  ],
  [['hay = 9;', 'hay = 12; cats: string[] = [];'], 'w.barn.hay === 12 && w.barn.cats.length === 0'],
  [rename('Plant', 'Sprout'), "plants.every((one) => one.constructor.name === 'Sprout')"],
  [
    ['energy = 100;', 'get energy() { return 1; }\nset energy(_) {}'],
    'hens.every((hen) => hen.energy === 1)',
  ],
];

test('a world of classes and signals takes 40 edits: none loses it, and none silently does nothing', async () => {
  const { server, page, run, tap, after } = await playing(SOURCE);
  const ask = (code) =>
    page.evaluate(
      `(() => { const w = game.shared.get('world'), { plants } = w, hens = [...w.hens]; return ${code}; })()`,
    );
  const progress = () =>
    ask('[w.ticks, w.gold, plants.map((one) => one.age), hens.map((hen) => hen.eggs)]');
  await tap('Enter', 'ArrowUp', 'ArrowUp');
  while (!(await ask('new Set(plants.map((one) => one.crop)).size === 2'))) await tap('Enter');
  let source = SOURCE;
  expect(EDITS).toHaveLength(40);
  for (const [at, [change, expected, more = ['', '']]] of EDITS.entries()) {
    // Also through a save, after which the world is older than its scene.
    if (at === 3) await tap('Escape', 'Enter');
    if (at % 8 === 5) await tap('Enter', 'ArrowUp');
    expect(page.problems.filter((text) => !REFUSED.test(text))).toEqual([]);
    const before = await progress();
    const edited = source.replace(...change).replace(...more);
    expect(edited).not.toBe(source);
    source = edited;
    const note = await after(() => server.write(FARM, source));
    expect(await progress(), `${change} ${note}`).toEqual(before);
    await page.evaluate(() => runFrames(12, 12));
    const [ticks, , , eggs] = await progress();
    expect([ticks > before[0], eggs[0] > before[3][0]], `${change} ${note}`).toEqual([true, true]);
    if (expected instanceof RegExp) expect(note).toMatch(expected);
    else
      expect([Boolean(await ask(expected)), note], String(change)).toEqual([
        true,
        expect.stringMatching(/^Reloaded/),
      ]);
  }
  await run(1);
  expect(page.problems.filter((text) => !REFUSED.test(text))).toEqual([]);
}, 400_000);

const GARDEN = `import { setTile, tileLayer } from '../engine';
  class Gnome { hat = 1; }
  function garden(ctx) {
    const ground = tileLayer({ tileset: 'soil', tileWidth: 8, tileHeight: 8 });
    setTile(ground, 1, 0, 1);
    window.width = ctx.assets.sprite('soil').width;
    window.bodies = (window.bodies ?? 0) + 1;
    return {
      update() {
        window.updates = (window.updates ?? 0) + 1;
        ctx.shared('world', () => ({ ticks: 0, gnome: new Gnome() })).ticks++;
      },
      draw: (g) => (g.sprite('rose', { x: 0, y: 0 }), g.tiles(ground)),
    };
  }
  export default { scenes: { garden } };`;
const paint = (color, width = 8) => png(width, 8, () => color);

const ART = {
  'public/assets/rose.png': paint(0xff0000),
  'public/assets/soil.png': paint(0x804000),
};

test('new art replays nothing, and a refused edit keeps the old art until F4', async () => {
  const { server, page, run, after } = await playing(GARDEN, ART);
  const counts = () => page.evaluate(() => [bodies, updates, game.shared.get('world').ticks]);
  const colors = async () => (
    await settle(page),
    await screenshot(page).then(({ at }) => [at(2, 2), at(10, 2)])
  );
  await run(50);
  expect(await after(() => server.write('public/assets/soil.png', paint(0x0000ff)))).toBe(
    'Reloaded.',
  );
  // This one moves the others in the atlas.
  expect(
    await after(() =>
      server.write(
        'public/assets/a.png',
        png(40, 30, () => 0x123456),
      ),
    ),
  ).toBe('Reloaded.');
  expect([await counts(), await colors()]).toEqual([
    [1, 50, 50],
    [0xff0000, 0x0000ff],
  ]);
  expect(await after(() => server.write('public/assets/rose.png', paint(0xff0000, 6)))).toBe(
    'Reloaded.',
  );
  expect(await counts()).toEqual([1, 50, 50]);
  // The game's logic has used this one's size.
  await after(() => server.write('public/assets/soil.png', paint(0x0000ff, 9)));
  expect([await page.evaluate(() => width), (await counts())[2]]).toEqual([9, 50]);

  const refusal = /ctx\.shared\.get\("world"\)\.gnome is of a class .* Gnome.*F4 takes the edit/;
  expect(
    await after(() => server.write(FARM, GARDEN.replaceAll('Gnome', 'Elf').replace('hat', 'ears'))),
  ).toMatch(refusal);
  await page.cdp.send('Network.enable');
  await page.cdp.send('Network.setCacheDisabled', { cacheDisabled: true });
  for (const color of [0x00ff00, 0x00fe00, 0x00fd00]) {
    expect(await after(() => server.write('public/assets/rose.png', paint(color)))).toMatch(
      refusal,
    );
  }
  await run(5);
  expect([(await counts())[2], await colors()]).toEqual([55, [0xff0000, 0x0000ff]]);
  expect(await after(() => page.keyboard.press('F4'))).toBe('Reloaded. The game starts over.');
  await run(3);
  expect([(await counts())[2], await colors()]).toEqual([3, [0x00fd00, 0x0000ff]]);
});

test('F4 after an edit that threw keeps the shared objects', async () => {
  const { server, page, run, after } = await playing(GARDEN, ART);
  await run(9);
  server.edit(
    FARM,
    'window.bodies =',
    "if (ctx.tick === 0) throw new Error('Too early'); window.bodies =",
  );
  await expect
    .poll(() => page.locator('[role=alert]').allInnerTexts(), { timeout: 30_000 })
    .toEqual([expect.stringMatching(/Too early/)]);
  await after(() => page.keyboard.press('F4'));
  await run(2);
  expect(await page.evaluate(() => game.shared.get('world').ticks)).toBe(11);
});
