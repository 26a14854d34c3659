// No portal is contacted: each page's requests to other hosts are answered here, or refused.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { open, siteUrl } from '../browser/support/browser.ts';
import { STAND_INS } from '../browser/support/portals.ts';
import { tapAudio } from '../browser/support/probes.ts';
import { buildGame, FIXTURES } from '../support/site.ts';

const ROOT = join(FIXTURES, 'portal');
const folderOf = (mode) => join(inject('sites'), `host-${mode}`);
const build = (mode) => buildGame(ROOT, join(inject('sites'), 'public'), folderOf(mode), { mode });

/** In real time. `script` is how the portal's own is answered. */
async function visit(
  mode,
  script = (route, body) => route.fulfill({ contentType: 'text/javascript', body }),
) {
  const [url, body] = STAND_INS[mode] ?? [];
  const page = await open({ url: null, realTime: true, screen: [836, 470, 1], before: [tapAudio] });
  const strays = [];
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) =>
      route.request().url() === url
        ? script(route, body)
        : (strays.push(route.request().url()), route.abort()),
  );
  const get = (code) => page.evaluate(code);
  const until = (code) => page.waitForFunction(code, null, { polling: 20 });
  const press = (key) => page.keyboard.press(key, { delay: 40 });
  async function play(settings) {
    if (settings) await get(`sessionStorage.settings = '${JSON.stringify(settings)}'`);
    await page.goto(siteUrl(`host-${mode}`), { waitUntil: 'commit' });
    await until('window.game');
    await press('Space');
    await until('game.state?.x === 0');
  }
  async function outputs() {
    const tick = await get('game.tick');
    // The first part may have been on its way already.
    const loudest = await get('listen(0.7).then(({ left }) => Math.max(...left.slice(-4000)))');
    // On a busy machine, all of that sound can arrive between two frames.
    for (let frame = 0; frame < 4; frame++) await get('new Promise(requestAnimationFrame)');
    return { ticks: (await get('game.tick')) > tick, sounds: loudest > 0 };
  }
  await play();
  return {
    page,
    get,
    until,
    press,
    play,
    outputs,
    strays,
    notices: () => page.locator('[role=alert]').allTextContents(),
  };
}

const [RUNNING, STILL] = [
  { ticks: true, sounds: true },
  { ticks: false, sounds: false },
];

describe.each(Object.keys(STAND_INS))('%s', (mode) => {
  beforeAll(async () => {
    await build(mode);
    return () => rmSync(join(ROOT, 'release'), { recursive: true, force: true });
  });

  test('is zipped with its script first, and hears of loading, play and ads in its own order', async () => {
    const zip = unzipSync(readFileSync(join(ROOT, `release/fixture-${mode}.zip`)));
    expect(/<script[^>]*/.exec(Buffer.from(zip['index.html']).toString())[0]).toContain(
      STAND_INS[mode][0],
    );
    const { page, get, until, press, outputs, strays } = await visit(mode);
    expect([await get('ctx.language.code'), await get('ctx.canShowAds')]).toEqual(['de', true]);
    await until('window.audioContext?.state === "running"');
    expect(await outputs()).toEqual(RUNNING);

    await page.keyboard.down('KeyD');
    await press('KeyR');
    await until('portal.endAd');
    await press('KeyS');
    expect(await outputs()).toEqual(STILL);
    await get('portal.endAd()');
    await until('game.state.ad.value === true');
    const x = await get('game.state.x');
    expect(await outputs()).toEqual(RUNNING);
    expect(await get('[game.state.x, game.state.level]')).toEqual([x, 0]);

    for (const adIs of ['failing', 'never starting']) {
      await get(`portal.adIs = '${adIs}'; game.state.ad = undefined`);
      await press('KeyB');
      await until('game.state.ad?.done');
      expect(await get('game.state.ad.value')).toBe(false);
    }
    await press('Escape');
    await until('game.state.x === undefined');
    const log = (await get('portal.log'))
      .filter((name) => /^(start|stop|ad)$/.test(name))
      .join(' ');
    expect(log).toBe(mode === 'youtube' ? 'ad ad ad' : `${'start stop ad '.repeat(3)}start stop`);
    expect([await get('portal.faults'), strays, await get('ctx.screen.canFullscreen')]).toEqual([
      [],
      [],
      false,
    ]);
  });

  test("obeys its host's pause and mute, and keeps saves through a full store and a reload", async () => {
    const { get, until, press, play, outputs, notices } = await visit(mode);
    await until('window.audioContext?.state === "running"');
    await get('(portal.pause ?? game.pause)(true)');
    expect(await outputs()).toEqual(STILL);
    await get('(portal.pause ?? game.pause)(false); portal.mute?.(true)');
    expect(await outputs()).toEqual({ ticks: true, sounds: mode === 'poki' });
    await press('KeyS');
    await press('KeyS');
    await until('game.state.level === 2');
    if (mode === 'poki') await get(`localStorage.filler = 'x'.repeat(4_500_000)`);
    await press('KeyH');
    await until('!ctx.saves.persistent');
    expect((await notices()).join()).toMatch(/storage is full|no room/);
    expect(await get('portal.faults')).toEqual([]);
    await play();
    expect(await get('[game.state.level, ctx.audio.muted, portal.faults]')).toEqual([2, false, []]);
    if (mode === 'poki') return;

    await get('portal.isFull = true');
    await press('KeyS');
    await until('!ctx.saves.persistent');
    expect((await notices()).join()).toMatch(/keeps trying/);
    await get('portal.isFull = false');
    await until('ctx.saves.persistent');
    await play();
    expect(await get('game.state.level')).toBe(3);
  });

  test('starts and saves with its script blocked', async () => {
    const { get, until, press, play } = await visit(mode, (route) => route.abort());
    await press('KeyS');
    await press('KeyR');
    await until('game.state.ad?.value === false');
    await play();
    expect(await get('[game.state.level, ctx.canShowAds]')).toEqual([1, false]);
  });

  test('plays if its script never comes, or never answers, and then overwrites nothing', async () => {
    await visit(mode, () => {});
    const { get, until, press, play, notices } = await visit(mode);
    await press('KeyS');
    await until('game.state.level === 1');
    for (const settings of [
      { isSilent: true },
      ...(mode === 'youtube' ? [{ cannotLoad: true }] : []),
    ]) {
      await play(settings);
      if (mode === 'poki') continue;
      expect((await notices()).join()).toMatch(/could not be loaded/);
      for (const key of ['KeyS', 'KeyS']) await press(key);
      await until('game.state.level === 2');
    }
    await play({});
    expect(await get('game.state.level')).toBe(1);
  });

  test.runIf(mode === 'poki')(
    'has no bars, whatever the game asks, and does not scroll the page',
    async () => {
      const { page, get, press } = await visit(mode);
      await get(`game.viewport.setMode('integer'); window.kept = []`);
      await get(
        `for (const type of ['keydown', 'wheel']) addEventListener(type, (event) => kept.push(event.defaultPrevented))`,
      );
      await page.mouse.wheel(0, 100);
      await press('PageDown');
      await expect.poll(() => get('kept')).toEqual([true, true]);
      expect(await get('game.viewport.picture')).toEqual({ x: 0, y: 0, width: 836, height: 470 });
    },
  );
});

test('any other build holds no adapter, asks no other host, and has no ads', async () => {
  const { output } = await build('production');
  expect(
    output.filter(({ code, source }) => /PokiSDK|CrazyGames\b[^ ]|ytgame/.test(code ?? source)),
  ).toEqual([]);
  const { get, until, press, strays } = await visit('production');
  await press('KeyR');
  await until('game.state.ad?.value === false');
  expect([await get('ctx.canShowAds'), strays]).toEqual([false, []]);
});
