// Everything here is measured at the Web Audio output.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wav, withLoop } from '../support/files.ts';
import { countOf, untilQuiet, NATIVE, open, siteUrl } from '../browser/support/browser.ts';
import { build } from '../browser/support/hosted-game.ts';
import { createLine, started, until } from '../browser/support/line.ts';
import { tapAudio } from '../browser/support/probes.ts';

const [BLIP, LOOP, OTHER_LOOP] = [1000, 400, 2000];

/** Playwright's `evaluate` counts as a gesture, which would unlock the sound. */
async function quietly(page, expression) {
  const { result, exceptionDetails } = await page.cdp.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  });
  expect(exceptionDetails).toBeUndefined();
  return result.value;
}

async function start({ unlock = true } = {}) {
  const page = await open({ screen: NATIVE, before: [tapAudio] });
  await quietly(
    page,
    `{ const scene = (ctx) => ({ state: ctx, draw() {} });
      play(null, { scenes: { scene, other: scene } }).then(() => void (window.audio = game.state.audio)) }`,
  );
  if (unlock) await page.mouse.click(9, 9);
  if (unlock) await page.evaluate(() => listen(0.1).then(() => {}));
  return page;
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
/** The amplitude of one pitch. */
function level({ left, rate }, hertz, from = 0, to = left.length) {
  const sum = (wave) =>
    left
      .slice(from, to)
      .reduce((total, sample, at) => total + sample * wave((2 * Math.PI * hertz * at) / rate), 0);
  return (2 * Math.hypot(sum(Math.sin), sum(Math.cos))) / (to - from);
}
/** Runs code, lets what was already on its way pass, and listens. */
const after = (page, code, seconds = 0.3) =>
  page.evaluate(`${code}; listen(0.5).then(() => listen(${seconds}))`);
const during = (page, code, seconds = 0.9) =>
  page.evaluate(`{ const heard = listen(${seconds}); ${code}; heard }`);

test('nothing bursts at unlock: old effects are dropped, and the music starts once', async () => {
  const page = await start({ unlock: false });
  await quietly(
    page,
    "for (let n = 0; n < 20; n++) audio.play('blip'); audio.music('loop'); void (window.heard = listen(1))",
  );
  expect(await quietly(page, 'audioContext.state')).toBe('suspended');
  await page.mouse.click(9, 9);
  const sound = await page.evaluate(() => heard);
  expect(peak(sound.left)).toBeCloseTo(0.5, 1);
  expect(level(sound, BLIP)).toBeLessThan(0.01);
});

test('an effect still plays after 35 seconds of silence', async () => {
  const page = await open({ screen: NATIVE, url: null, before: [tapAudio] });
  await page.clock.install();
  await page.goto(siteUrl('lab'));
  await page.evaluate(() =>
    play((ctx) => ({ state: ctx, draw() {} })).then(() => void (window.audio = game.state.audio)),
  );
  await page.mouse.click(9, 9);
  await during(page, "audio.play('blip')");
  await page.clock.fastForward(35_000);
  await after(page, '');
  expect(peak((await during(page, "audio.play('blip')")).left)).toBeCloseTo(0.5, 1);
});

test('buses scale the output, and are saved', async () => {
  const page = await start();
  await page.evaluate(() => audio.music('loop'));
  expect(
    peak((await after(page, "audio.setVolume('music', 0.5); audio.setVolume('master', 0.8)")).left),
  ).toBeCloseTo(0.2, 2);
  expect(peak((await after(page, 'audio.setMuted(true)')).left)).toBe(0);
  await page.evaluate(() => (audio.setMuted(false), audio.setVolume('effects', 0.25)));
  await page.reload();
  await page.evaluate(() =>
    play((ctx) => ({ state: ctx, draw() {} })).then(() => void (window.audio = game.state.audio)),
  );
  await page.mouse.click(9, 9);
  await after(page, '', 0.1);
  expect(peak((await during(page, "audio.play('blip')")).left)).toBeCloseTo(0.1, 2);
});

test('a loop has no gap, and a change of music cross-fades', async () => {
  const page = await start();
  const { left, rate } = await after(page, "audio.music('loop')", 1.2);
  const period = Math.round(rate / LOOP);
  const quietest = Math.min(
    ...Array.from({ length: left.length / period - 1 }, (_, at) =>
      peak(left.slice(at * period, (at + 0.6) * period)),
    ),
  );
  expect(quietest).toBeGreaterThan(0.49);

  const fade = await during(page, "audio.music('other-loop', { fade: 60 })", 1.8);
  const levels = (seconds) =>
    [LOOP, OTHER_LOOP].map((hertz) =>
      level(fade, hertz, Math.round(seconds * rate), Math.round((seconds + 0.1) * rate)),
    );
  expect(Math.min(...levels(0.6))).toBeGreaterThan(0.08);
  expect(levels(1.65)).toEqual([expect.closeTo(0, 1), expect.closeTo(0.5, 1)]);
});

test('effects pan, change pitch, and are capped', async () => {
  const page = await start();
  const panned = await during(page, "audio.play('blip', { at: { x: 0, y: 0 }, pitch: 2 })");
  expect(peak(panned.left) / peak(panned.right)).toBeGreaterThan(4);
  expect(level(panned, 2 * BLIP) / level(panned, BLIP)).toBeGreaterThan(20);
  const many = await during(
    page,
    "for (let n = 0; n < 40; n++) audio.play('blip', { volume: 0.1 })",
  );
  expect(peak(many.left)).toSatisfy((top) => top > 0.04 && top < 0.21);
});

test('no place makes a sound louder than the middle does, even as it moves', async () => {
  const page = await start();
  const loudest = ({ left, right }) => Math.max(peak(left), peak(right));
  for (const x of [0, 100, 240, 480]) {
    const sound = await during(page, `audio.play('blip', { at: { x: ${x}, y: 0 } })`);
    expect(loudest(sound)).toBeCloseTo(0.5, 2);
  }
  await after(page, "window.hum = audio.loop('loop', { at: { x: 0, y: 0 } }); runFrames()", 0.1);
  const moved = await during(page, 'hum.set({ at: { x: 480, y: 0 } }); runFrames()');
  expect(loudest(moved)).toBeCloseTo(0.5, 2);
  const { left, right } = await after(page, '');
  expect(peak(right) / peak(left)).toBeGreaterThan(4);
});

test('a seamless loop of any rate has no click on a 48 kHz device', async () => {
  // 99 waves, which are no whole number of the device's samples. It starts at a crest, where a dent shows most.
  const tone = (rate) => wav(99 / 441, (time) => 0.5 * Math.cos(2 * Math.PI * 441 * time), rate);
  const fading = wav(0.3, (time) => (time < 0.29 ? 0.5 * Math.cos(2 * Math.PI * 441 * time) : 0));
  const root = await build({}, 0, {
    'public/assets/44100.wav': tone(44100),
    'public/assets/22050.wav': tone(22050),
    'public/assets/48510.wav': tone(48510),
    'public/assets/marked.wav': withLoop(fading, 1300, 11199),
    'src/game/main.ts': `import assets from 'virtual:assets';
      import { startGame } from '../engine/browser';
      const play = (ctx) => ((window.audio = ctx.audio), { draw() {} });
      window.game = await startGame({ id: 'seams', assets, scenes: { play } });`,
  });
  const at48 = () => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super({ sampleRate: 48000 });
      }
    };
  };
  const { url } = await createLine(join(root, 'dist'));
  const page = await open({ url, screen: NATIVE, before: [tapAudio, at48] });
  await started(page);
  await page.mouse.click(9, 9);
  const silence = 'window.hum?.stop(); audio.music(null, { fade: 0 }); runFrames()';
  for (const play of [
    "audio.music('44100')",
    "audio.music('22050')",
    "audio.music('48510')",
    "audio.music('44100', { loopFrom: 1300 / 44100 })",
    "audio.music('marked')",
    "window.hum = audio.loop('22050'); runFrames()",
  ]) {
    await after(page, silence, 0.1);
    await page.evaluate(play);
    await until(async () => peak((await after(page, '', 0.1)).left)).toBeGreaterThan(0.4);
    const { left, rate } = await after(page, '', 0.8);
    // Each sample of a pure tone follows from the two before it.
    const turn = 2 * Math.cos((2 * Math.PI * 441) / rate);
    const strays = left.slice(2).map((sample, at) => sample - turn * left[at + 1] + left[at]);
    expect([rate, peak(strays)], play).toEqual([48000, expect.closeTo(0, 2)]);
  }
});

test('a file that cannot be decoded gives way to its twin, or to silence', async () => {
  const page = await start();
  expect(
    peak(
      (await during(page, "audio.play('broken'); audio.music('broken'); audio.play('twice')")).left,
    ),
  ).toBeCloseTo(0.5, 1);
  expect(page.problems).toEqual([]);
});

test('sound stops while hidden, and comes back after interruptions that refuse the first resume', async () => {
  const page = await start();
  await after(page, "audio.music('loop')", 0.1);
  for (let round = 0; round < 2; round++) {
    await page.evaluate(() => setHidden(true));
    await expect.poll(() => page.evaluate(() => audioContext.state)).toBe('suspended');
    await page.evaluate(() => {
      Object.defineProperty(audioContext, 'state', { value: 'interrupted', configurable: true });
      audioContext.resume = () => (
        delete audioContext.resume,
        Promise.reject(new Error('In a call'))
      );
      setHidden(false);
    });
    await page.evaluate(
      () =>
        void (audioContext.resume = () => (
          delete audioContext.state,
          delete audioContext.resume,
          audioContext.resume()
        )),
    );
    await page.mouse.click(9, 9);
    expect(peak((await after(page, '')).left)).toBeCloseTo(0.5, 2);
  }
  expect(page.problems).toEqual([]);
});

test.each([
  ['its marker', undefined, 7001, 15000],
  ['loopFrom', { loopFrom: 12345 / 44100 }, 12345, 22049],
])(
  'music plays its intro and then loops by %s, with no sample lost or doubled',
  async (_, options, first, last) => {
    const page = await start();
    const { left, rate } = await during(
      page,
      `audio.music('ramp', ${JSON.stringify(options)})`,
      1.8,
    );
    expect(rate).toBe(44100);
    const heard = left
      .slice(left.findIndex(Boolean))
      .map((sample) => Math.round(sample * 32767) - 1);
    const wanted = (at) => (at <= last ? at : first + ((at - first) % (last + 1 - first)));
    expect(heard.length).toBeGreaterThan(2 * last);
    expect(heard.findIndex((sample, at) => sample !== wanted(at))).toBe(-1);
  },
);

test('a loop starts once at the unlock, follows its handle, rests under a scene, and ends with its own', async () => {
  const page = await start({ unlock: false });
  await quietly(page, "window.hum = audio.loop('loop'); runFrames(3)");
  await page.mouse.click(9, 9);
  const loudness = async (code) => peak((await after(page, `${code}; runFrames()`)).left);
  expect(await loudness('')).toBeCloseTo(0.5, 2);
  const changed = await after(page, 'hum.set({ volume: 0.5, pitch: 2 }); runFrames()');
  expect(level(changed, 2 * LOOP)).toBeCloseTo(0.25, 1);
  expect(await loudness("game.state.push('other')")).toBeLessThan(1e-4);
  expect(await loudness('game.state.pop()')).toBeCloseTo(0.25, 2);
  await page.evaluate(() => setHidden(true));
  expect(await loudness('setHidden(false)')).toBeCloseTo(0.25, 2);
  expect(await loudness("game.state.go('other')")).toBe(0);
});

test('a jingle ducks the music, which then comes back', async () => {
  const page = await start();
  await after(page, "audio.music('loop')", 0.1);
  const sound = await during(page, "audio.jingle('blip')", 2);
  const levels = Array.from({ length: 19 }, (_, tenth) =>
    [BLIP, LOOP].map((hertz) =>
      level(sound, hertz, (tenth * sound.rate) / 10, ((tenth + 1) * sound.rate) / 10),
    ),
  );
  expect(levels).toContainEqual([expect.closeTo(0.5, 1), expect.closeTo(0.1, 1)]);
  expect(levels.at(-1)).toEqual([expect.closeTo(0, 2), expect.closeTo(0.5, 1)]);
});

test('the game does not wait for sound, and long music is decoded only while it is wanted', async () => {
  const page = await open({ screen: NATIVE, before: [tapAudio] });
  const held = [];
  await page.route(/\.(wav|ogg|mp3)$/, (route) => held.push(route));
  await page.evaluate(() =>
    play((ctx) => (ctx.audio.music('long'), { state: ctx, draw() {} })).then(() => {}),
  );
  await page.mouse.click(9, 9);
  await expect
    .poll(() => held.map((route) => route.request().url()))
    .toEqual([expect.stringMatching(/long/)]);
  await held[0].continue();
  await page.unroute(/\.(wav|ogg|mp3)$/);
  await expect
    .poll(async () => peak((await after(page, '')).left), { timeout: 9000 })
    .toBeCloseTo(0.5, 1);
  // The effects, which are decoded as they arrive, would hide the music's going.
  await untilQuiet(page);
  const buffers = await countOf(page, 'AudioBuffer');
  await after(page, 'game.state.audio.music(null, { fade: 0 })');
  await expect.poll(() => countOf(page, 'AudioBuffer'), { timeout: 9000 }).toBeLessThan(buffers);
});

test('a wanted sound has the line to itself, and the rest come smallest first and fail in silence', async () => {
  const page = await open({ screen: NATIVE, before: [tapAudio] });
  const [held, stopped] = [[], []];
  const nameOf = (request) => /([a-z]+(-loop)?)[^/]*$/.exec(request.url())[1];
  const asked = () => held.map((route) => nameOf(route.request()));
  await page.route(/\.(wav|ogg|mp3)$/, (route) => held.push(route));
  page.on('requestfailed', (request) => stopped.push(nameOf(request)));
  await page.evaluate(() => play((ctx) => ({ state: ctx, draw() {} })).then(() => {}));
  await expect.poll(asked).toEqual(['broken']);
  for (const key of ['long', 'ramp']) {
    await page.evaluate((key) => (game.state.audio.music(key), runFrames(2)), key);
    await expect.poll(() => asked().at(-1)).toBe(key);
  }
  await expect.poll(() => stopped).toEqual(['broken', 'long']);

  const failed = new Set();
  await page.route(
    /\.(wav|ogg|mp3)$/,
    (route) => (failed.add(nameOf(route.request())), route.abort()),
  );
  await held.at(-1).continue();
  await expect
    .poll(() => [...failed], { timeout: 30_000 })
    .toEqual(['broken', 'twice', 'loop', 'other-loop', 'blip', 'long']);
  expect(await page.locator('button').count()).toBe(0);
});

test('a bus is muffled smoothly and by itself, and can be clear again', async () => {
  const page = await start();
  await after(page, "audio.music('other-loop'); audio.loop('blip'); runFrames()");
  const sinking = await during(page, "audio.muffle('music', 1)");
  const steps = Array.from({ length: 40 }, (_, at) =>
    level(sinking, OTHER_LOOP, 882 * at, 882 * (at + 1)),
  );
  expect(steps.filter((one) => one > 0.05 && one < 0.45).length).toBeGreaterThan(2);
  const muffled = await after(page, '');
  expect(level(muffled, OTHER_LOOP)).toBeLessThan(0.03);
  expect(level(muffled, BLIP)).toBeCloseTo(0.5, 1);
  expect(level(await after(page, "audio.muffle('master', 1)"), BLIP)).toBeLessThan(0.1);
  const clear = await after(page, "audio.muffle('master', 0); audio.muffle('music', 0)");
  expect(level(clear, OTHER_LOOP)).toBeCloseTo(0.5, 1);
});

test('music starts part-way in, and asking again changes nothing', async () => {
  const page = await start();
  const { left } = await during(
    page,
    "audio.music('ramp', { from: 0.25 }); setTimeout(() => audio.music('ramp', { from: 0 }), 300)",
  );
  // Each sample says which it is.
  const samples = left
    .slice(left.findIndex((sample) => sample > 0.1) + 20)
    .map((sample) => 32767 * sample);
  expect(Math.abs(samples[0] - 11045)).toBeLessThan(30);
  expect(samples.reduce((a, b) => Math.min(a, b))).toBeGreaterThan(5000);
});
