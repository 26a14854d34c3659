import { expect, test } from 'vitest';
import {
  colorsOf,
  differences,
  NATIVE,
  open,
  screenshot,
  siteUrl,
} from '../browser/support/browser.ts';
import { tapAudio } from '../browser/support/probes.ts';

const start = (page, options) =>
  page.evaluate(
    (options) =>
      play((ctx) => (ctx.audio.music('blip'), { draw() {} }), options).then(
        () => 'started',
        (error) => error.message,
      ),
    options,
  );
const message = (page) => page.locator('[role=alert]').innerText();

test('with no WebGL 2, the player is told', async () => {
  const page = await open({
    before: [() => (HTMLCanvasElement.prototype.getContext = () => null)],
  });
  expect(await start(page)).toMatch(/needs WebGL 2/);
  expect(await message(page)).toMatch(/needs WebGL 2/);
});

test('a wrong option is thrown and shown', async () => {
  const page = await open();
  expect(await start(page, { width: 0 })).toMatch(/"width"/);
  expect(await message(page)).toMatch(/"width"/);
});

test.each([
  ['a missing image', /\/assets-\w+\.webp/, { status: 403 }, /images \(.*hero.*403/],
  ['a damaged image', /\/assets-\w+\.webp/, { body: 'not an image' }, /images \(.*hero.*damaged/],
  ['a damaged list', /assets-\w+\.json/, { body: '{"gro' }, /list of assets.*damaged/],
])('%s is retried, then named, and the player can try again', async (_, url, answer, text) => {
  const page = await open({ url: null });
  let requests = 0;
  await page.route(url, (route) => (requests++, route.fulfill(answer)));
  await page.goto(siteUrl('lab'));
  const started = start(page);
  await expect
    .poll(() => page.locator('[role=alert]').allInnerTexts(), { timeout: 20_000 })
    .toEqual([expect.stringMatching(text)]);
  expect(requests).toBe(3);
  await page.unroute(url);
  await page.keyboard.press('Enter');
  expect(await started).toBe('started');
  expect(await page.locator('[role=alert]').count()).toBe(0);
});

test.each([
  ['is missing', (route) => route.fulfill({ status: 404 }), /sound "loop".*404/],
  ['is a login page', (route) => route.fulfill({ body: '\ufeff <html>' }), /a web page came/],
  ['stalls', () => {}, /sound "loop".*stalled/],
])('play goes on if music %s, and the music comes in once it can', async (kind, answer, text) => {
  const page = await open({ url: null, screen: NATIVE, realTime: true, before: [tapAudio] });
  const passUntil = (work, step) =>
    expect.poll(async () => (await page.clock.fastForward(step), work()), { timeout: 90_000 });
  const alerts = () => page.locator('[role=alert]').allInnerTexts();
  let isBroken = true;
  await page.route(/\/loop-/, (route) => (isBroken ? answer(route) : route.continue()));
  await page.clock.install();
  await page.goto(siteUrl('lab'));
  await page.evaluate(() => play((ctx) => ({ state: ctx, draw() {} })).then(() => {}));
  await page.mouse.click(9, 9);
  await page.evaluate(() => game.state.audio.music('loop'));
  await passUntil(alerts, kind === 'stalls' ? 2000 : 0).toEqual([expect.stringMatching(text)]);
  expect(await page.locator('button').count()).toBe(0);
  const tick = await page.evaluate(() => game.tick);
  await passUntil(() => page.evaluate(() => game.tick), 100).toBeGreaterThan(tick + 5);
  isBroken = false;
  const loudness = () => page.evaluate(async () => Math.max(...(await listen(0.2)).left));
  await passUntil(loudness, 4000).toBeCloseTo(0.5, 1);
  expect(await alerts()).toEqual([]);
});

test('a question that comes while another is open waits for it, and then play goes on', async () => {
  const page = await open({ screen: NATIVE });
  let requests = 0;
  await page.route(/\/later-/, (route) => (requests++, route.fulfill({ status: 503 })));
  await page.evaluate(() => play((ctx) => ({ state: ctx, draw() {} })).then(() => {}));
  // The last thing before the second question is a look at whether the game has been updated.
  const looked = page.waitForEvent('requestfinished', (one) => one.url() === siteUrl('lab'));
  await page.evaluate(() => (game.state.saves.restore(), game.state.assets.load('later')));
  await looked;
  await page.unroute(/\/later-/);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Try again' }).click();
  const progress = () => page.evaluate(() => (runFrames(2), game.state.assets.load('later')));
  await expect.poll(progress, { timeout: 30_000 }).toBe(1);
  expect(requests).toBe(3);
});

test('a progress bar of whole pixels shows while assets load', async () => {
  const page = await open({ url: null });
  const held = new Promise((hold) => page.route(/\/assets-\w+\.webp/, hold));
  await page.goto(siteUrl('lab'), { waitUntil: 'domcontentloaded' });
  const started = start(page);
  const route = await held;
  await expect.poll(async () => (await screenshot(page)).at(524, 360)).toBe(0xffffff);
  expect(colorsOf(await screenshot(page))).toEqual([0, 0xffffff]);
  await route.continue();
  expect(await started).toBe('started');
  expect(colorsOf(await screenshot(page))).toEqual([0]);
});

test.each(['update', 'draw'])(
  'an exception in %s stops the game, and shows as text',
  async (method) => {
    const page = await open();
    const tick = await page.evaluate(async (method) => {
      const fail = (ctx) => () => {
        if (ctx.tick === 3) throw new Error('<img src=x> is no hero');
      };
      await play((ctx) => ({ draw() {}, [method]: fail(ctx) }));
      runFrames(10);
      return game.tick;
    }, method);
    expect(tick).toBe(3);
    expect(await message(page)).toContain('<img src=x> is no hero');
    expect(page.problems).toEqual(['<img src=x> is no hero']);
  },
);

test('a lost context pauses the game, and the same picture comes back', async () => {
  const page = await open({ screen: [1366, 768, 1] });
  await page.evaluate(async () => {
    const scene = (ctx) => {
      const baked = ctx.pixi(() => {
        const all = new pixi.Container();
        all
          .addChild(new pixi.Graphics().rect(200, 100, 30, 30).fill(0xff8800))
          .cacheAsTexture(true);
        all.addChild(new pixi.Text({ text: 'Pixi', style: { fill: 0x00ff00 }, y: 200 }));
        return all;
      });
      const draw = (g) => (
        g.sprite('hero', { x: 9, y: 9 }),
        g.text('Lost', { x: 50, y: 50 }),
        g.pixi(baked)
      );
      return { draw, update: () => window.pause && ctx.push('paused') };
    };
    await play(scene, { scale: 'fractional', scenes: { scene, paused: () => ({ draw() {} }) } });
    window.loser = document
      .querySelector('canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context');
  });
  const before = await screenshot(page);
  expect(colorsOf(before)).toEqual(expect.arrayContaining([0xff8800, 0x00ff00, 0xffffff]));
  for (const pause of [false, true]) {
    const unseen = await page.evaluate(async (pause) => {
      window.pause = pause;
      runFrames(2);
      const { tick } = game;
      loser.loseContext();
      await new Promise((done) =>
        document
          .querySelector('canvas')
          .addEventListener('webglcontextlost', () => setTimeout(done)),
      );
      runFrames(30);
      const passed = game.tick - tick;
      loser.restoreContext();
      await new Promise((done) =>
        document.querySelector('canvas').addEventListener('webglcontextrestored', done),
      );
      runFrames();
      return passed;
    }, pause);
    expect(unseen).toBe(0);
    expect(differences(await screenshot(page), before.at)).toEqual([]);
  }
  expect(page.problems.filter((text) => !/CONTEXT_LOST/.test(text))).toEqual([]);
});

test('a context that does not return is said plainly, in silence, until it does', async () => {
  const page = await open({ screen: NATIVE, url: null, before: [tapAudio] });
  await page.clock.install();
  await page.goto(siteUrl('lab'));
  const isSounding = () => page.evaluate(async () => Math.max(...(await listen(0.4)).left) > 0.1);
  await page.evaluate(() => play((ctx) => (ctx.audio.music('loop'), { draw() {} })));
  await page.mouse.click(9, 9);
  await expect.poll(isSounding, { timeout: 9000 }).toBe(true);
  await page.evaluate(() => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    (window.loser = gl.getExtension('WEBGL_lose_context')).loseContext();
    return new Promise((done) => gl.canvas.addEventListener('webglcontextlost', () => done()));
  });
  await page.clock.fastForward(4000);
  expect(await message(page)).toMatch(/graphics[^]*Reload/);
  await expect.poll(isSounding, { timeout: 9000 }).toBe(false);
  await page.evaluate(() => loser.restoreContext());
  await expect.poll(isSounding, { timeout: 9000 }).toBe(true);
  expect(await page.locator('[role=alert]').count()).toBe(0);
});

test.each([
  [512, {}, /up to 512 pixels.*too large for the images \(.*noise/],
  [1024, { width: 1500 }, /up to 1024 pixels a side, so 1500x320 is too large/],
])('a texture past a limit of %i is said plainly', async (limit, options, text) => {
  const lower = `{
    const { prototype } = WebGL2RenderingContext, { getParameter } = prototype;
    prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? ${limit} : getParameter.call(this, name);
    };
  }`;
  const page = await open({ before: [lower] });
  await start(page, options);
  expect(await message(page)).toMatch(text);
});

test('sounds play whatever type the server gives them', async () => {
  const page = await open({ screen: NATIVE, before: [tapAudio] });
  await page.route(/\.wav$/, async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: 'audio/wav; charset=utf-8' }),
  );
  await page.evaluate(() => play((ctx) => (ctx.audio.music('loop'), { draw() {} })));
  await page.mouse.click(9, 9);
  expect(await page.evaluate(async () => Math.max(...(await listen(1)).left))).toBeCloseTo(0.5, 1);
  expect(page.problems).toEqual([]);
});
