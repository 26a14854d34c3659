// Games written in ordinary ways, edited in mid-play on the real dev server.
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { png } from '../support/files.ts';
import { NATIVE, open } from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';

const PLAY = 'src/game/play.ts';
const TUNING = 'src/game/tuning.ts';
const BASE = {
  'public/icon.png': png(1, 1, () => 0),
  [TUNING]: 'export const SPEED = 1;',
  'src/game/main.ts': `import { startGame } from '../engine/browser';
    import { game } from './game';
    window.game = await startGame(game);`,
  'src/game/game.ts': `import assets from 'virtual:assets';
    import { scenes } from './play';
    export const game = { id: 'dev', assets, scenes, actions: { go: ['Enter'] } };`,
};

async function playing(files, frames, options) {
  const server = await devServer({ ...BASE, ...files });
  const page = await open({ url: server.url, screen: NATIVE, ...options });
  await started(page);
  let speed = 1;
  const game = {
    server,
    page,
    /** Runs some frames, and gives the state as JSON. */
    run: (count = 0) =>
      page.evaluate((count) => (runFrames(count), JSON.parse(JSON.stringify(game.state))), count),
    tune: () =>
      noteAfter(page, () => server.write(TUNING, `export const SPEED = ${++speed};`), 'Reloaded'),
  };
  await game.run(frames);
  return game;
}

const mapOf = (
  ...xs
) => `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
  <objectgroup name="Things">${xs.map((x) => `<object id="${x}" type="Slime" x="${x}" y="0"/>`).join('')}</objectgroup></map>`;

const DUNGEON = {
  'public/assets/cave.tmx': mapOf(10, 20),
  'src/game/levels.json': '[{ "name": "yard" }, { "name": "cave" }]',
  'src/game/monsters.ts': `import { SPEED } from './tuning';
    export const KINDS = { slime: { hp: 2 }, bat: { hp: 1, speed: SPEED } };
    export class Slime {
      kind = KINDS.slime;
      target?: object;
      constructor(public x: number) {}
      update() { this.x += SPEED; }
    }
    export class Bat extends Slime {
      override update() { this.kind = KINDS.bat; this.x -= this.kind.speed; }
    }`,
  [PLAY]: `import LEVELS from './levels.json';
    import { Bat, KINDS, Slime } from './monsters';
    import { SPEED } from './tuning';
    const title = (ctx) => ({ update: () => ctx.go('play', LEVELS[1]), draw() {} });
    function play(ctx, level) {
      const bag = ctx.shared('bag', () => ({ coins: 0 }));
      const walls = [ctx.random.next(), ctx.random.next()];
      const hero = { y: 0 };
      const enemies = [...ctx.assets.map('cave').objects().map(({ x }) => new Slime(x)), new Bat(500)];
      const state = { enemies, hero, actors: [hero, { y: 5 }], coins: { a: 1, b: 1 }, bosses: 0, level };
      ctx.after(5, () => state.bosses++);
      globalThis.facts = () => ({
        walls,
        coins: bag.coins,
        classes: enemies.map((one) => [Slime, Bat].indexOf(one.constructor)),
        kinds: enemies.map((one) => Object.values(KINDS).indexOf(one.kind)),
        level: [LEVELS.indexOf(level), LEVELS.indexOf(state.level)],
        hero: [state.hero, state.actors[1], enemies.find((one) => one.target)?.target].map((one) => one === hero),
      });
      return {
        state,
        update() {
          hero.y += SPEED;
          state.actors.sort((a, b) => a.y - b.y);
          for (const enemy of enemies) enemy.update();
          if (ctx.tick !== 3) return;
          enemies.shift();
          enemies.push(Object.assign(new Slime(100), { target: hero }));
          delete state.coins.a;
          bag.coins++;
        },
        draw() {},
      };
    }
    export const scenes = { title, play };`,
};

test('classes, tables, closures and a random level come through three edits, a scrub and a replay', async () => {
  const { server, page, run, tune } = await playing(DUNGEON, 20);
  const facts = () => page.evaluate(() => facts());
  const xs = (state) => state.enemies.map(({ x }) => x);
  const expected = {
    ...(await facts()),
    coins: 1,
    classes: [0, 1, 0],
    kinds: [0, 1, 0],
    level: [1, 1],
    hero: [true, true, true],
  };
  for (const speed of [2, 3, 4]) {
    const before = await run();
    expect(await tune()).toMatch(
      /^Reloaded\. The new code plays differently, so the state was copied\. F4 restarts the scene\.$/,
    );
    expect([xs(await run()), await facts()]).toEqual([xs(before), expected]);
    const after = await run(10);
    expect(xs(after).map((x, at) => x - xs(before)[at])).toEqual([
      10 * speed,
      -10 * speed,
      10 * speed,
    ]);
    expect([after.bosses, after.coins]).toEqual([1, { b: 1 }]);
  }

  const before = xs(await run());
  await noteAfter(page, () => server.write('public/assets/cave.tmx', mapOf(5, 10, 20)));
  expect(xs(await run())).toEqual([...before, 5]);
  await noteAfter(
    page,
    () => {
      renameSync(join(server.root, 'src/game/monsters.ts'), join(server.root, 'src/game/foes.ts'));
      server.edit(PLAY, './monsters', './foes');
    },
    'Reloaded',
  );
  const state = await run(5);
  const end = await run(40);
  const recording = await page.evaluate(() => game.recording());
  await page.keyboard.press('F2');
  await page.getByLabel('Timeline').fill(String((await page.evaluate(() => game.tick)) - 40));
  await expect.poll(() => run(1)).toEqual(state);
  expect(await facts()).toEqual({ ...expected, classes: [0, 1, 0, 0], kinds: [0, 1, 0, 0] });

  server.write(
    'src/game/replay.test.ts',
    `import { expect, test } from 'vitest';
    import { replay } from '../engine/testing';
    import { game } from './game';
    test('it plays', async () => {
      const { state } = await replay(game, ${JSON.stringify(recording)});
      expect(JSON.parse(JSON.stringify(state))).toEqual(${JSON.stringify(end)});
    });`,
  );
  const vitest = join(server.root, 'node_modules/vitest/vitest.mjs');
  expect(
    String(execFileSync(process.execPath, [vitest, 'run', 'src/game'], { cwd: server.root })),
  ).toMatch(/1 passed/);
});

test("a module's state is named as soon as play changes it, and again when it is reset", async () => {
  const { page, run, tune } = await playing(
    {
      [PLAY]: `import { SPEED } from './tuning';
        const progress = { keys: 0 };
        const cache = new Map();
        let deaths = 0;
        class Enemy { static count = 0; }
        const play = (ctx) => ({
          update() {
            if (ctx.tick === 5) progress.keys += SPEED;
            if (ctx.tick === 10) deaths++, Enemy.count++;
          },
          draw: () => cache.set(ctx.tick, 1),
        });
        export const scenes = { play: (ctx) => ({ ...play(ctx), state: {} }) };`,
    },
    4,
  );
  expect(await page.textContent('[role=status]')).toBe('');
  expect(await noteAfter(page, () => run(3))).toBe(
    'Play changes progress.keys in src/game/play.ts, which replays and reloads cannot keep. Keep it in ctx.shared.',
  );
  expect(await noteAfter(page, () => run(5))).toMatch(/deaths.*Enemy\.count/);
  expect(await tune()).toMatch(/^Reloaded\..*progress\.keys.*ctx\.shared/);
});

/** Notes what would leave the page, in `sent`. */
function catchCalls() {
  window.sent = [];
  const { fetch } = window;
  window.fetch = (url, options) =>
    String(url).startsWith('/api')
      ? (sent.push(`${options?.method ?? 'GET'} ${url}`), Promise.resolve(Response.json(7)))
      : fetch(url, options);
  window.open = (url) => (sent.push(url), window);
  Navigator.prototype.sendBeacon = (url) => sent.push(url);
  Clipboard.prototype.writeText = async (text) => void sent.push(text);
  const { WebSocket } = window;
  window.WebSocket = new Proxy(WebSocket, {
    construct: (real, args) =>
      args[0] === '/socket' ? (sent.push('socket'), {}) : new real(...args),
  });
}

test('what a game sends out is not sent again by an edit', async () => {
  const { page, run, tune } = await playing(
    {
      [PLAY]: `import { SPEED } from './tuning';
        function play(ctx) {
          const state = { x: 0, rank: ctx.request(async () => (await fetch('/api/rank', { method: 'POST' })).json()) };
          fetch('/api/score', { method: 'POST' }).then(() => (window.settled = (window.settled ?? 0) + 1));
          fetch('/api/news');
          function update() {
            state.x += SPEED;
            if (ctx.tick !== 2) return;
            window.open('link');
            navigator.sendBeacon('beacon');
            navigator.clipboard.writeText('copied');
            new WebSocket('/socket');
          }
          return { state, update, draw() {} };
        }
        export const scenes = { play };`,
    },
    5,
    { before: [catchCalls] },
  );
  const sent = () => page.evaluate(() => sent.filter((one) => !one.startsWith('GET')));
  const once = ['POST /api/rank', 'POST /api/score', 'link', 'beacon', 'copied', 'socket'];
  expect(await sent()).toEqual(once);
  expect(await tune()).toMatch(
    /fetch\("\/api\/score"\) was not repeated\. Make such calls in ctx\.request\..*window\.open.*sendBeacon.*clipboard.*WebSocket/,
  );
  await run(5);
  await tune();
  expect([(await run(5)).rank, await sent()]).toEqual([{ done: true, value: 7 }, once]);
  expect(
    await page.evaluate(() => [settled, sent.filter((one) => one.startsWith('GET')).length > 2]),
  ).toEqual([1, true]);
  expect(page.problems).toEqual([]);
});

test('a tween that nothing runs gets a note', async () => {
  const server = await devServer({
    'public/icon.png': png(1, 1, () => 0),
    'src/game/main.ts': `import { tween } from '../engine';
      import { startGame } from '../engine/browser';
      const play = () => (tween({ x: 0 }, { x: 9 }, 9), { draw() {} });
      window.game = await startGame({ id: 'dev', scenes: { play } });`,
  });
  const page = await open({ url: server.url, screen: NATIVE });
  await started(page);
  expect(await noteAfter(page, () => page.evaluate(() => runFrames(40)))).toContain(
    'Pass it to ctx.run',
  );
});
