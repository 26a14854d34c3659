// A crash goes from a build to a file, and from the file to the dev server and to a test.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { png } from '../support/files.ts';
import { buildGame } from '../support/site.ts';
import { NATIVE, open, siteUrl } from '../browser/support/browser.ts';
import { devServer, noteAfter, started } from '../browser/support/dev-server.ts';

const GAME = {
  'public/icon.png': png(1, 1, () => 0),
  'src/game/main.ts': `import { startGame } from '../engine/browser';
    import { game } from './game';
    window.game = await startGame(game);`,
  'src/game/game.ts': `const VISITS = { name: 'visits', version: 1, defaults: 0 };
    const COINS = { name: 'coins', version: 1, defaults: 0 };
    class Hero { x = 0; trail = 0; }
    function title(ctx) {
      const visits = ctx.saves.read(VISITS) + 1;
      ctx.saves.write(VISITS, visits);
      return { update: () => ctx.input.pressed('right') && ctx.go('play', visits), draw() {} };
    }
    function play(ctx, visits) {
      const hero = ctx.shared('hero', () => new Hero());
      const luck = ctx.request(() => Math.random());
      const state = { hero, coins: ctx.saves.read(COINS) + 1 };
      ctx.saves.write(COINS, state.coins);
      const fail = () => { throw new Error(['Fell', visits, state.coins, hero.trail, luck.value].join(' ')); };
      return {
        state,
        update() {
          if (ctx.input.pointer.moved) hero.trail += ctx.random.int(0, 9) * ctx.input.pointer.x;
          if (ctx.input.pressed('fall')) fail();
        },
        draw() { if (ctx.width < 400) fail(); },
      };
    }
    export const game = { id: 'crash', scale: 'adaptive', width: 320, scenes: { title, play }, actions: { right: ['KeyD'], fall: ['KeyF'] } };`,
};

const causeIn = async (page) => /Fell.*/.exec(await page.locator('[role=alert]').innerText())[0];

test("a player's crash, in update or in draw, is a file that shows it on the dev server and in a test", async () => {
  const server = await devServer(GAME);
  await buildGame(server.root, join(server.root, 'public'), join(inject('sites'), 'crash'));
  const { game } = await server.load('/src/game/game.ts');
  const { replay } = await server.load('/src/engine/testing/index.ts');
  const player = await open({ url: null, screen: NATIVE });
  const maker = await open({ url: server.url, screen: NATIVE });
  await started(maker);
  const requests = [];

  for (const [visit, crash] of [
    [1, () => player.keyboard.press('KeyF')],
    [2, () => player.setViewportSize({ width: 330, height: 320 })],
  ]) {
    await player.goto(siteUrl('crash'));
    await started(player);
    player.on('request', (request) => requests.push(request.url()));
    await player.keyboard.press('KeyD');
    // Enough to be compressed in several batches.
    await player.evaluate(async () => {
      for (let move = 0; move < 900; move++) {
        const at = {
          clientX: move % 400,
          clientY: move % 77,
          pointerId: 1,
          pointerType: 'mouse',
          bubbles: true,
        };
        document.querySelector('canvas').dispatchEvent(new PointerEvent('pointermove', at));
        await runFrames();
      }
    });
    await crash();
    await player.evaluate(() => runFrames(3));
    const cause = await causeIn(player);
    expect(cause).toMatch(RegExp(`^Fell ${visit} ${visit} [1-9]\\d{4,} 0\\.\\d+$`));
    expect(await player.locator('[role=alert]').innerText()).toMatch(
      /pressed and typed[^]*saves[^]*Nothing is sent/,
    );
    const [download] = await Promise.all([
      player.waitForEvent('download'),
      player.getByText('Save the replay').click(),
    ]);
    expect([download.suggestedFilename(), requests]).toEqual(['crash-crash.replay', []]);
    player.removeAllListeners('request');

    const file = readFileSync(await download.path(), 'utf8');
    await expect(replay(game, file)).rejects.toThrow(cause);
    expect(await noteAfter(maker, () => maker.evaluate((text) => dropFile(text), file))).toContain(
      cause,
    );
    await expect.poll(() => causeIn(maker)).toBe(cause);
    expect(await maker.locator('[role=alert]').innerText()).toContain('src/game/game.ts');
  }

  await noteAfter(
    maker,
    () => server.edit('src/game/game.ts', 'ctx.width < 400', 'false'),
    'Reloaded',
  );
  expect(await maker.evaluate(() => -game.tick + (runFrames(5), game.tick))).toBeGreaterThan(0);
});

test('a secret answer is in no crash file, and a game can offer no file at all', async () => {
  async function crashed(options) {
    const page = await open({ screen: NATIVE });
    await page.evaluate(async (options) => {
      function login(ctx) {
        const answers = [
          ctx.request(() => 'token-123', { secret: true }),
          ctx.request(() => 'rank-7'),
        ];
        const update = () =>
          answers[0].value === 'token-123' && answers[1].done && ctx.go('nowhere');
        return { update, draw() {} };
      }
      await play(login, options);
      runFrames(5);
    }, options);
    await page.getByText('The game has stopped').waitFor();
    return page;
  }
  const page = await crashed();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText('Save the replay').click(),
  ]);
  const { data } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  const content = String(inflateRawSync(Buffer.from(data, 'base64')));
  expect([content.includes('rank-7'), content.includes('token-123')]).toEqual([true, false]);
  expect(await (await crashed({ crashReplays: false })).getByRole('button').count()).toBe(0);
});
