import { expect, test } from 'vitest';
import { countOf, open, screenshot, settle } from '../browser/support/browser.ts';

function embed(background) {
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style.cssText = 'width:480px;height:320px;float:left';
  const scene = (ctx) => {
    const state = { jumps: 0, clicks: 0, focused: false };
    const layer = ctx.pixi(() => new pixi.Graphics().rect(0, 0, 9, 9).fill(0xffffff));
    ctx.audio.music('loop');
    const update = () => {
      state.jumps += ctx.input.pressed('jump');
      state.clicks += ctx.input.pointer.pressed;
      state.focused = ctx.focused;
    };
    return { state, update, draw: (g) => (g.pixi(layer), g.text('Hi', { x: 20, y: 20 })) };
  };
  const options = { id: `game${background}`, background, touch: [{ button: 'jump' }] };
  return play(scene, options, { parent }).then((game) => void (window.games ??= []).push(game));
}

test('two games on one page each have their own input and focus, and one outlives the other', async () => {
  const page = await open();
  for (const background of [0xff0000, 0x0000ff]) await page.evaluate(embed, background);
  const states = () => page.evaluate(() => (runFrames(4), games.map(({ state }) => state)));
  await page.mouse.click(100, 100);
  await page.keyboard.press('Space');
  await states();
  await page.mouse.click(600, 100);
  await page.keyboard.press('Space');
  await page.keyboard.press('Space');
  expect(await states()).toEqual([
    { jumps: 1, clicks: 1, focused: false },
    { jumps: 2, clicks: 1, focused: true },
  ]);
  await page.mouse.click(100, 600);
  await page.keyboard.press('Space');
  expect(await states()).toMatchObject([{ jumps: 1 }, { jumps: 2, focused: false }]);

  await page.evaluate(() => (games[0].destroy(), runFrames(2)));
  await settle(page);
  const image = await screenshot(page);
  expect([image.at(100, 100), image.at(600, 100), image.at(490, 10)]).toEqual([
    0xffffff, 0x0000ff, 0xffffff,
  ]);
  expect(page.problems).toEqual([]);
});

test('destroy leaves nothing behind', async () => {
  const page = await open();
  async function leftAfter(rounds) {
    for (let round = 0; round < rounds; round++) {
      await page.evaluate(embed, 1);
      await page.evaluate(() => {
        runFrames(3);
        const { parentElement } = document.querySelector('[role=application]');
        const gl = document.querySelector('canvas').getContext('webgl2');
        games.pop().destroy();
        window.gone = [parentElement.childElementCount, gl.isContextLost(), waitingFrames()];
        parentElement.remove();
        delete window.game;
        forgetGl();
      });
    }
    await settle(page);
    for (let pass = 0; pass < 3; pass++) await page.cdp.send('HeapProfiler.collectGarbage');
    return {
      ...(await page.cdp.send('Memory.getDOMCounters')),
      sounds: await countOf(page, 'AudioBuffer'),
      gone: await page.evaluate(() => window.gone),
    };
  }
  const { documents, nodes, jsEventListeners } = await leftAfter(0);
  await leftAfter(10);
  // V8's caches can hold the latest game or two until another has run. A leak would hold them for good.
  await expect
    .poll(() => leftAfter(1), { timeout: 120_000 })
    // The first game on a page leaves one node, and no later one adds to that.
    .toEqual({ documents, nodes: nodes + 1, jsEventListeners, sounds: 0, gone: [0, true, 0] });
});

test('a page pauses and resumes its game, which hears nothing meanwhile, while another plays on', async () => {
  const page = await open();
  for (const background of [0xff0000, 0x0000ff]) await page.evaluate(embed, background);
  const ticks = () => page.evaluate(() => (runFrames(10), games.map(({ tick }) => tick)));
  await page.mouse.click(100, 100);
  const before = await ticks();
  await page.evaluate(() => games[0].pause(true));
  await page.keyboard.press('Space');
  await page.mouse.click(100, 100);
  expect(await ticks()).toEqual([before[0], before[1] + 10]);
  await page.evaluate(() => games[0].pause(false));
  expect((await ticks())[0]).toBeGreaterThan(before[0] + 8);
  expect(await page.evaluate(() => games[0].state)).toEqual({ jumps: 0, clicks: 1, focused: true });
});

test("two devices on one platform's storage lose nothing, and start from this browser's saves", async () => {
  const page = await open({ realTime: true });
  const stored = await page.evaluate(async () => {
    const slot = { name: 'progress', version: 1, defaults: '' };
    const scene = (ctx) => ({ state: ctx, draw() {} });
    const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
    let server = '';
    const storage = { load: async () => server, save: async (text) => (server = text) };
    async function start(platform) {
      const parent = document.body.appendChild(document.createElement('div'));
      return (await play(scene, {}, { parent, platform })).state.saves;
    }
    (await start()).write(slot, 'local');
    const first = await start({ storage });
    while (!server) await sleep(20);
    const second = await start({ storage });
    window.read = [first.read(slot), second.read(slot)];
    for (const level of ['one', 'two']) first.write(slot, level);
    while (!server.includes('two')) await sleep(20);
    second.write(slot, 'three');
    // A pause sends at once, but not over what it has not seen.
    for (const on of [true, false]) game.pause(on);
    for (let tries = 0; tries < 500 && !server.includes('three'); tries++) await sleep(20);
    return Object.values(JSON.parse(server).entries).map((text) => JSON.parse(text).data);
  });
  expect([await page.evaluate('read'), stored.sort()]).toEqual([
    ['local', 'local'],
    ['three', 'two'],
  ]);
});
