import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();
const complaints = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map(({ message }) => message).join('\n');

test.each([
  ['src/engine/core/a.ts', '../render/frame', /one direction/],
  ['src/engine/input/a.ts', '../core/host', /one direction/],
  ['src/engine/draw/shader/a.ts', '../../core/host', /one direction/],
  ['src/engine/kit/effects/a.ts', '../../browser', /one direction/],
  ['src/engine/index.ts', './render/frame', /one direction/],
  ['src/engine/browser/a.ts', '../dev', /one direction/],
  ['src/engine/kit/a.ts', 'pixi.js', /without Pixi/],
  ['src/engine/render/record/a.ts', 'pixi.js', /without Pixi/],
  ['src/engine/render/record/a.ts', '../gpu/device', /halves/],
  ['src/engine/render/gpu/a.ts', '../record/batch', /halves/],
  ['src/engine/dev/a.ts', '../kit/ui/menu', /Only index.ts/],
  ['src/engine/core/pace.ts', './simulation', /circle: simulation.ts > .*pace.ts/],
  ['src/engine/browser/a.ts', '../../game/config', /never imports the game/],
  ['src/game/a.ts', '../engine/core/clock', /only from engine/],
  ['src/game/a.ts', '../engine/browser/stage', /only from engine/],
  ['src/game/a.ts', '../engine/browser', /^$/],
  ['src/game/a.ts', 'pixi.js', /^$/],
  ['src/engine/render/a.ts', '../core/clock', /^$/],
])('%s importing %s', async (file, from, verdict) => {
  expect(await complaints(file, `import '${from}';`)).toMatch(verdict);
});

test.each([
  ['Math.random()', /ctx\.random/],
  ['Math.sin(1)', /Import sin/],
  ['Math.hypot(1, 2)', /magnitude/],
  ['Math.tan(1)', /sin, cos/],
  ['2 ** 0.5', /pow/],
  ['new Date()', /ctx\.tick/],
  ['window.performance.now()', /ctx\.tick/],
  ['setTimeout(f)', /ctx\.after/],
  ['0; export let b = 0; b++', /scene's state/],
  ['Date.now()', /ctx\.request/],
  ['(ctx) => ctx.request(() => [new Date(), Date.now(), Math.random()])', /^$/],
  ['async () => new Promise((go) => setTimeout(go, 9))', /^$/],
  ['0; export function f(unused: any) { var b = new Date(5); }', /^$/],
  ['(1).toLocaleString()', /no locale/],
  ['(b) => b.localeCompare("c")', /no locale/],
  ['new Intl.PluralRules(undefined, {})', /no locale/],
  ['Intl.NumberFormat([])', /no locale/],
  ['(b) => [b.localeCompare("c", "de"), new Intl.PluralRules(b), b.toLocaleString("fr")]', /^$/],
  ['{ draw: (g) => g.text((1).toLocaleString()) }', /^$/],
  ['Math.sqrt(2) * Math.round(1)', /^$/],
])('game logic that uses %s', async (code, verdict) => {
  expect(await complaints('src/game/a.ts', `export const a = ${code};`)).toMatch(verdict);
});

test('a game in plain JavaScript is checked for the same, and for no more', async () => {
  expect(await complaints('src/game/a.js', 'export function f(b) { window.c = {}; }')).toBe('');
  expect(await complaints('src/game/a.js', 'Math.random();')).toMatch(/ctx\.random/);
});

test.each(['scripts/a.js', 'scripts/a.mjs', 'scripts/a.cjs', 'scripts/a.ts', 'tools/a.mjs'])(
  "a maker's Node script passes, as %s",
  async (file) => {
    expect(await complaints(file, 'console.log(process.argv, Math.random());')).toBe('');
  },
);
