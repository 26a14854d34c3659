// The language of the page and its messages, and a language whose folder does not download.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { hashText } from '../../src/engine/base/json.ts';
import { build } from '../browser/support/hosted-game.ts';
import {
  alertsOf,
  createLine,
  passUntilTold,
  started,
  until,
  visit,
} from '../browser/support/line.ts';

const MAIN = `import assets from 'virtual:assets';
  import { startGame } from '../engine/browser';
  import { WORDS } from '../engine/words';
  const marked = (mark) => Object.fromEntries(WORDS.map((word) => [word, mark + word]));
  const languages = window.languages ?? {
    en: { name: 'English' },
    de_CH: { name: 'Deutsch', words: marked('de:') },
    ja: { name: '日本語', words: marked('ja:'), folder: 'later' },
  };
  function play(ctx) {
    const state = { shown: '' };
    window.ctx = ctx;
    return { state, update: () => (state.shown = ctx.language.code + ' ' + ctx.language.chosen), draw() {} };
  }
  window.game = await startGame({ id: 'languages', assets, languages, scenes: { play } }, window.where?.());`;

let built;
async function serve(options) {
  const folder = join(inject('sites'), 'languages');
  await (built ??= build({}, 0, { 'src/game/main.ts': MAIN }).then((root) =>
    cpSync(join(root, 'dist'), folder, { recursive: true }),
  ));
  return createLine(folder, options);
}

const noFont = (path, response) => /later.*webp/.test(path) && response.writeHead(404).end();

/** The game's language, the chosen one, and the page's. */
const shows = (page) =>
  until(() => page.evaluate(() => `${window.game?.state.shown} ${document.documentElement.lang}`));

test('a player whose new language fails goes on in the one that they had, also after a reload', async () => {
  const line = await serve({ fault: noFont });
  const page = await visit(line);
  await shows(page).toBe('en en en');
  await page.evaluate(() => ctx.language.set('de_CH'));
  await shows(page).toBe('de_CH de_CH de-CH');
  await page.evaluate(() => ctx.language.set('ja'));
  for (const next of [() => page.reload(), () => {}]) {
    await until(() => alertsOf(page)).toEqual([expect.stringMatching(/^de:Could.*日本語.*404/)]);
    await shows(page).toBe('de_CH de_CH de-CH');
    await next();
  }
  line.fault = () => false;
  await page.evaluate(() => ctx.language.set('ja'));
  await shows(page).toBe('ja ja ja');
});

test("on a first visit, the browser's next language takes the place of one that fails", async () => {
  const line = await serve({ fault: noFont });
  const asks = () => Object.defineProperty(navigator, 'languages', { value: ['ja-JP', 'de'] });
  const page = await visit(line, { before: [asks] });
  await shows(page).toBe('de_CH de_CH de-CH');
  line.fault = () => false;
  await page.getByRole('button', { name: 'de:Try again' }).click();
  await shows(page).toBe('ja ja ja');
  expect(await alertsOf(page)).toEqual([]);
});

test('the game starts within 30 seconds if the font stalls', async () => {
  const line = await serve({ allow: (path, size) => (/later/.test(path) ? 0 : size) });
  const page = await visit(line, { locale: 'ja', isPaused: true });
  await until(() => line.requests.join()).toContain('later');
  expect(await passUntilTold(page, line)).toMatch(/^Could not.*日本語.*stalled/);
  await page.clock.resume();
  await shows(page).toBe('en en en');
});

test('a game with no other language waits for the font', async () => {
  const line = await serve({ fault: noFont });
  const page = await visit(line, {
    before: ["languages = { ja: { name: 'ja', folder: 'later' } }"],
  });
  await until(() => alertsOf(page)).toEqual([expect.stringMatching(/404/)]);
  expect(await page.evaluate(() => window.game)).toBeUndefined();
  line.fault = () => false;
  await page.keyboard.press('Enter');
  await shows(page).toBe('ja ja ja');
});

test('what is said before the game starts is in the language that the player chose', async () => {
  const page = await visit(await serve());
  await started(page);
  await page.evaluate(() => ctx.language.set('ja'));
  await shows(page).toBe('ja ja ja');
  // A copy that the player has not seen brings a notice as the saves are opened.
  const check = hashText('progress,1,1,{}');
  const copy = { format: 1, name: 'progress', version: 1, serial: 1, check, data: {} };
  await page.evaluate(
    (text) => localStorage.setItem('pixelfit:languages:progress:v1:aside:1', text),
    JSON.stringify(copy),
  );
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await until(() => alertsOf(page)).toEqual([
    expect.stringMatching(/^ja:.* save/),
    expect.stringMatching(/^ja:The game cannot start.\s+ja:This game needs WebGL 2/),
  ]);
});

test("a game in a part of a page leaves the page's language alone", async () => {
  const before = ['where = () => ({ parent: document.body })'];
  const page = await visit(await serve(), { locale: 'ja', before });
  await shows(page).toBe('ja ja en');
  expect(await page.getByRole('application').getAttribute('lang')).toBe('ja');
});
