// For each example: play it, and check what its first line promises.
import { expect } from 'vitest';
import { colorsOf, imageOf, settle } from './browser.ts';

const [HOOD, SLIME, GRASS, WATER, GOLD, AMBER] = [
  0xe8642c, 0xa6dc5a, 0x4c9f4c, 0x1e6a80, 0xffe58a, 0xffab40,
];

/** All places are in native pixels. `get` evaluates in the page, which has the top scene's `ctx` and `state`. */
export function playerOf(page, device) {
  const run = (ticks) =>
    page.evaluate((ticks) => (runFrames(Math.floor(ticks / 5), 12), runFrames(ticks % 5)), ticks);
  const toClient = (x, y) =>
    page.evaluate(([x, y]) => game.viewport.toClient(x + 0.5, y + 0.5), [x, y]);
  async function point(type, x, y) {
    const at = await toClient(x, y);
    if (device === 'touch') {
      await page.cdp.send('Input.dispatchTouchEvent', {
        type: { down: 'touchStart', move: 'touchMove', up: 'touchEnd' }[type],
        touchPoints: type === 'up' ? [] : [at],
      });
    } else {
      await page.mouse.move(at.x, at.y);
      if (type !== 'move') await page.mouse[type]();
    }
    await settle(page);
    await run(2);
  }
  async function picture() {
    const { x, y } = await toClient(-0.5, -0.5);
    await settle(page);
    return imageOf(await page.screenshot({ clip: { x, y, width: 480, height: 320 } }));
  }
  return {
    ...{ page, device, run, point, picture },
    get: (code) => page.evaluate(code),
    click: async (x, y) => (await point('down', x, y), await point('up', x, y)),
    async hold(keys, ticks = 1) {
      for (const key of keys.split('+')) await page.keyboard.down(key);
      await run(ticks);
      for (const key of keys.split('+')) await page.keyboard.up(key);
      await run(1);
    },
    colors: async () => colorsOf(await picture()),
    heard: () => page.locator('#game [aria-live]').textContent(),
  };
}

const including = (...colors) => expect.arrayContaining(colors);

function countOf({ width, height, at }, color) {
  return Array.from({ length: width * height }).filter(
    (_, index) => at(index % width, Math.floor(index / width)) === color,
  ).length;
}

/** Each device's way through the village: new game, buy two herbs, move one, deliver, sleep, load. */
const [SHOP, BAG, QUESTS, INN, BACK] = [
  [120, 80],
  [360, 80],
  [120, 240],
  [360, 240],
  [360, 304],
];
const PAD = { a: 0, b: 1, rb: 5, up: 12, down: 13, left: 14, right: 15 };

function villagerOf({ device, click, point, run, get }) {
  async function press(button) {
    for (const value of [1, 0])
      await get(`(pads[0] ?? plugPad(0)).hold(${PAD[button]}, ${value}); runFrames(2)`);
  }
  return async (buttons, ...places) => {
    if (device === 'pad') for (const button of buttons.split(' ')) await press(button);
    else {
      for (const [x, y, toX] of places) {
        if (toX === undefined) await click(x, y);
        else
          for (const [type, at] of [
            ['down', x],
            ['move', toX],
            ['up', toX],
          ])
            await point(type, at, y);
        await run(30);
      }
    }
  };
}

export const PLAYS = {
  async village(player) {
    const { get, heard, device } = player;
    const go = villagerOf(player);
    const world = () =>
      get(
        `(({ gold, bag, quests }) => [gold, bag.slots.slice(0, 3).map((item) => item?.name ?? '').join(), quests[0].isDone])(game.shared.get('world'))`,
      );
    const row = device === 'touch' ? 44 : 20;
    const first = [40, row + 30];
    await go('down a', [240, 160]);
    await go('a a', SHOP);
    await go('a a a', first, first);
    expect(await world()).toEqual([2, 'Herb,Herb,', false]);
    await go('rb a rb a', [340, 16], first, [140, 16], first);
    expect(await world()).toEqual([0, 'Herb,Herb,', false]);
    await go('b right a', BACK, BAG);
    await go('a a right right a', [...first, 190]);
    expect(await world()).toEqual([0, ',Herb,Herb', false]);
    await go('b down left a', BACK, QUESTS);
    await go('a', [240, device === 'touch' ? 128 : 150]);
    expect(await world()).toEqual([12, ',,', true]);
    await go('b right a', [240, device === 'touch' ? 235 : 210], INN);
    await go('down a', [240, device === 'touch' ? 190 : 180]);
    await go('down a', [240, 160]);
    expect(await world()).toEqual([12, ',,', true]);
    await go('a a', SHOP);
    await go('a a', first);
    expect(await world()).toEqual([8, 'Herb,,', true]);
    if (device === 'pad') expect(await heard()).toBe('Herb 4g');
  },
  async pinball({ hold, run, get }) {
    await hold('Space');
    expect(await get('state.ball.vy')).toBeLessThan(-6);
    await run(40);
    await get('Object.assign(state.ball, { x: 240, y: 100, vx: 0, vy: 2 })');
    await run(10);
    expect(await get('[state.score > 0, state.ball.vy < -2]')).toEqual([true, true]);
    await get('Object.assign(state.ball, { x: 208, y: 278, vx: 0, vy: 0 })');
    await run(8);
    await hold('ArrowLeft', 12);
    expect(await get('state.ball.y')).toBeLessThan(240);
  },
  async racer({ hold, get, picture }) {
    const before = await picture();
    // The map's corner is cut off, and its middle is not.
    expect([before.at(382, 6), before.at(428, 44)]).toEqual([0x25604a, 0x1f1b3a]);
    await hold('ArrowUp', 100);
    expect(await get('state.cars[0].x')).toBeGreaterThan(150);
    expect(await get('state.camera.zoom')).toBeLessThan(1.6);
    await hold('ArrowRight', 10);
    expect(await get('state.cars[0].rotation')).toBeCloseTo(0.5);
  },
  async sokoban({ hold, get, colors }) {
    expect(await colors()).toEqual(including(0x8a4b3c, 0xe4a672, 0x36b0b0));
    const keys = { l: 'ArrowLeft', r: 'ArrowRight', u: 'ArrowUp', d: 'ArrowDown', z: 'KeyZ' };
    for (const move of 'rlz') await hold(keys[move]);
    expect(await get('[state.boards.length, state.boards[1].crates[0]]')).toEqual([
      2,
      { x: 4, y: 2 },
    ]);
    for (const move of 'zrrrrldddllrrurruullllldddrdl') await hold(keys[move]);
    expect(await get('state.animation.tag')).toBe('cheer');
  },
  async animation({ click, get, run, colors }) {
    await click(9, 9);
    expect(await get('state.caster.tag')).toBe('cast');
    expect(await colors()).toContain(HOOD);
    await run(90);
    expect(await get('[state.caster.tag, state.laps > 0]')).toEqual(['idle', true]);
  },
  async cards({ device, point, get, run, picture }) {
    const GOO = 0x25604a;
    const before = await picture();
    const turns = await get(
      'state.hand.map(({ rotation }) => Math.sign(Math.round(100 * rotation)) + 0)',
    );
    expect(turns).toEqual([-1, -1, 0, 1, 1]);
    await point(device === 'mouse' ? 'move' : 'down', 236, 260);
    expect([before.at(236, 225), (await picture()).at(236, 225)]).toEqual([0x1f1b3a, GOLD]);
    if (device === 'mouse') await point('down', 236, 260);
    await point('move', 154, 84);
    expect((await picture()).at(197, 174)).toBe(HOOD);
    const power = await get('state.picker.dragged.power');
    await point('up', 154, 84);
    await run(60);
    expect(await get('[state.hand.length, state.foes[0].life]')).toEqual([4, 7 - power]);
    const { x, y } = await get('state.stains[0]');
    expect([before.at(x, y + 2), (await picture()).at(x, y + 2)]).toEqual([0x1f1b3a, GOO]);
  },
  async cutscene({ hold, heard, run, get }) {
    expect(await heard()).toMatch(/^Slime: None shall pass/);
    for (let press = 0; press < 2; press++) await hold('Enter');
    expect(await heard()).toBe('Hero: I have a very hot lantern.');
    for (let press = 0; press < 2; press++) await hold('Enter');
    await run(55);
    expect(await get('state.slime.x')).toBe(540);
  },
  async dungeon({ hold, get, colors }) {
    const places = new Set([await get('JSON.stringify(state.slimes)')]);
    for (const key of ['ArrowLeft', 'ArrowUp', 'ArrowRight']) {
      await hold(key);
      places.add(await get('JSON.stringify(state.slimes)'));
    }
    expect(places.size).toBeGreaterThan(1);
    expect(
      await get('state.seen.some(({ x, y }) => x === state.hero.x && y === state.hero.y)'),
    ).toBe(true);
    expect(await colors()).toContain(HOOD);
  },
  async effects({ hold, colors, run }) {
    expect(await colors()).not.toContain(GRASS);
    await hold('Digit1');
    expect(await colors()).toContain(GRASS);
    await hold('Digit2');
    expect(await colors()).not.toContain(GRASS);
    await hold('Digit3');
    expect(await colors()).toContain(0x8bac0f);
    await hold('Space');
    await run(28);
    expect(await colors()).toEqual([0]);
  },
  async feel({ hold, get, run }) {
    const ticksIn = async (act) => -(await get('ctx.tick')) + (await act(), await get('ctx.tick'));
    expect(await ticksIn(() => hold('Space', 10))).toBe(1);
    await run(20);
    expect(await get('[state.slime.lift, state.slime.tint]')).toEqual([90, 0xff4040]);
    expect(await ticksIn(() => hold('KeyS', 40))).toBe(11);
    await hold('Enter');
    await run(25);
    expect(await get('state.slime.x')).toBeLessThan(20);
  },
  async hexes({ point, click, get, colors }) {
    await point('move', 196, 136);
    const path = await get('state.path');
    expect(path.length).toBeGreaterThan(2);
    expect(await colors()).toEqual(including(GOLD, HOOD));
    await click(196, 136);
    expect(await get('state.hero')).toEqual(path.at(-1));
  },
  async languages({ hold, heard }) {
    await hold('Space');
    expect(await heard()).toBe('You have 1 apple');
    for (const key of ['Escape', 'ArrowDown', 'Enter', 'ArrowRight']) await hold(key);
    expect(await heard()).toBe('Настройки. Язык: Русский');
    for (const key of ['Escape', 'Escape', 'Space']) await hold(key);
    expect(await heard()).toBe('У тебя 2 яблока');
  },
  async lists({ page, hold, point, run, heard, get }) {
    await point('move', 200, 100);
    await page.mouse.wheel(0, 120);
    await expect.poll(async () => (await run(2), get('state.list.scroll'))).toBe(120);
    await hold('ArrowDown');
    await hold('Enter');
    await page.keyboard.type('Wes A.\n');
    await run(3);
    expect(await heard()).toBe('Wes A.');
  },
  async loops({ hold, get }) {
    await hold('Space');
    const humAt = () =>
      get(
        'listen(0.3).then(() => listen(0.2)).then(({ left, right }) => [left, right].map((side) => Math.max(...side)))',
      );
    await get('ctx.audio.music(null, { fade: 0 })');
    await expect
      .poll(humAt, { timeout: 9000 })
      .toSatisfy(([left, right]) => left > 0 && Math.abs(right / left - 1.5) < 0.01);
    await hold('ArrowLeft', 150);
    await expect.poll(humAt, { timeout: 9000 }).toSatisfy((sides) => Math.max(...sides) < 1e-4);
  },
  async story({ page, hold, heard, run }) {
    await hold('Enter');
    await run(90);
    expect(await heard()).toBe('Soup');
    await hold('Enter');
    expect(await heard()).toMatch(/^Slime: Today it is \w+ soup/);
    for (let press = 0; press < 2; press++) await hold('Enter');
    await page.reload();
    await page.waitForFunction(() => window.game?.viewport, null, { polling: 50 });
    await run(2);
    expect(await heard()).toBe('Slime: What will it be? You have 2 coins.');
  },
  async particles({ click, colors }) {
    expect(await colors()).not.toContain(SLIME);
    await click(60, 60);
    expect(await colors()).toEqual(including(SLIME, GOLD));
  },
  async pipeline({ point, picture }) {
    const flat = 192 * 128;
    expect(countOf(await picture(), 0x36b0b0)).toBeLessThan(0.8 * flat);
    await point('down', 9, 9);
    const calm = await picture();
    expect([79, 80, 207, 208].map((y) => calm.at(335, y))).toEqual([
      0x1f1b3a, 0x36b0b0, 0x36b0b0, 0x1f1b3a,
    ]);
  },
  async 'pixi-objects'({ click, get, colors }) {
    expect(await colors()).toEqual(including(HOOD, SLIME, 0xa552b5, GOLD));
    await click(50, 285);
    expect(await get('state.way')).toBe(-1);
  },
  async platformer({ hold, get }) {
    const { x, y } = await get('state.hero');
    await hold('ArrowRight+Space', 12);
    expect(await get(`[state.hero.x > ${x + 10}, state.hero.y < ${y - 30}]`)).toEqual([true, true]);
  },
  async players({ get, hold }) {
    await get('plugPad(0).buttons[0] = { pressed: true, value: 1 }');
    await hold('ArrowLeft', 10);
    expect(await get('state.heroes.map(({ device, x }) => [device, x])')).toEqual([
      ['keyboard', 220],
      ['pad1', 240],
    ]);
  },
  async rooms({ hold, picture }) {
    expect((await picture()).at(26, 10)).toBe(AMBER);
    await hold('ArrowRight', 230);
    expect((await picture()).at(26, 10)).toBe(0x46477a);
  },
  async farm({ hold, page, run, heard, get }) {
    for (const key of ['ArrowDown', 'Enter', 'Enter', 'ArrowUp']) await hold(key);
    await run(250);
    const world = () =>
      get(() => {
        const { gold, plants, hens } = game.shared.get('world');
        return [gold, [...hens][0].eggs, plants[0].world === game.shared.get('world')];
      });
    const [gold] = await world();
    await hold('Escape');
    await page.reload();
    await page.waitForFunction(() => window.game?.viewport, null, { polling: 50 });
    await hold('ArrowDown');
    expect(await heard()).toMatch(`${gold} gold`);
    await hold('Enter');
    await run(240);
    expect([gold > 0, ...(await world())]).toEqual([true, 2 * gold, 8, true]);
  },
  async saves({ hold, page, run, heard }) {
    await hold('Enter');
    await page.reload();
    await page.waitForFunction(() => window.game?.viewport, null, { polling: 50 });
    await run(2);
    expect(await heard()).toMatch(/Earn a coin.*1/);
  },
  async scaling({ page, picture, get }) {
    const card = await picture();
    expect([16, 17, 18].map((x) => card.at(x, 70))).toEqual([0xffffff, 0x120e23, 0xffffff]);
    await page.getByRole('button', { name: 'adaptive' }).click();
    expect(await get('game.viewport.mode')).toBe('adaptive');
  },
  async screens({ hold, heard, click }) {
    await hold('Escape');
    expect(await heard()).toMatch(/^Paused/);
    await hold('Escape');
    await click(470, 10);
    await hold('ArrowDown');
    expect(await heard()).toMatch(/Options/);
  },
  async shapes({ point, picture, get }) {
    await point('move', 300, 76);
    const image = await picture();
    expect([image.at(250, 66), image.at(250, 86), image.at(270, 138)]).toEqual([
      0xa552b5,
      0x1f1b3a,
      AMBER,
    ]);
    expect(colorsOf(image)).toEqual(including(0x36b0b0, 0xffffff, GRASS));
    expect(await get('getComputedStyle(document.querySelector("canvas")).cursor')).toContain(
      'image/png',
    );
  },
  async 'slopes-and-lifts'({ hold, get }) {
    const { y } = await get('state.hero');
    await hold('ArrowRight', 60);
    expect(await get('[state.hero.x, state.hero.y]')).toEqual([120, y - 32]);
    await hold('Space', 10);
    expect(await get('state.hero.y')).toBeLessThan(y - 60);
  },
  async 'smooth-camera'({ click, picture, run }) {
    const heroRow = (image) =>
      [...Array(160).keys()].find((y) =>
        [...Array(480).keys()].some((x) => image.at(x, y) === HOOD),
      );
    const rows = new Set([heroRow(await picture())]);
    await click(9, 9);
    for (let tick = 0; tick < 2; tick++) rows.add(heroRow((await run(1), await picture())));
    expect(rows.size).toBeGreaterThan(1);
  },
  async sound({ hold, get, heard }) {
    const before = await get('ctx.audio.volume("master")');
    await hold('ArrowLeft');
    expect(await get('ctx.audio.volume("master")')).toBeLessThan(before);
    expect(await heard()).toMatch(/master/);
  },
  async 'split-screen'({ hold, click, get, colors }) {
    await hold('ArrowRight', 10);
    await click(360, 200);
    expect(await get('[state.hero.x, Math.round(state.goal.x), Math.round(state.goal.y)]')).toEqual(
      [315, 340, 321],
    );
    expect(await colors()).toEqual(including(HOOD, SLIME, GRASS, AMBER));
  },
  async text({ click, colors }) {
    expect(await colors()).toEqual(including(AMBER, HOOD, 0x8ff0e0));
    await click(9, 9);
    expect(await colors()).not.toContain(AMBER);
  },
  async 'tile-map'({ hold, click, picture, get }) {
    const before = countOf(await picture(), WATER);
    await click(40, 40);
    expect(countOf(await picture(), WATER)).toBeGreaterThan(before + 50);
    await hold('ArrowUp', 5);
    expect(await get('state.hero.y')).toBe(8172);
  },
  async 'top-down'({ hold, get, colors }) {
    expect(await colors()).toEqual(including(HOOD, SLIME));
    const { y } = await get('state.hero');
    await hold('ArrowUp', 300);
    const stopped = await get('state.hero.y');
    expect([stopped < y, stopped >= 0]).toEqual([true, true]);
  },
};
