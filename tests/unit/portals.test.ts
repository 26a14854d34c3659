import { expect, test } from 'vitest';
import { headless, replay } from '../../src/engine/testing';
import { barProblems, checkPortal, PORTALS } from '../../tools/hosts/portals.ts';

const problemsOf = (mode, files, lazy = []) => {
  const contents = Object.entries(files).map(([path, one]) => [
    path,
    typeof one === 'string' ? Buffer.from(one) : { length: one },
  ]);
  return checkPortal(PORTALS[mode], new Map(contents), new Set(lazy)).problems;
};
const FONT = '<link rel="stylesheet" href="https://fonts.example/a.css">';

test.each([
  ['poki', { 'index.html': FONT }, /no other host.*public/],
  ['youtube', { 'a.js': 'fetch("https://scores.example")' }, /no other host/],
  ['crazygames', { 'index.html': '<img src="/a.png">' }, /must be relative/],
  ['crazygames', { a: 51e6 }, /limit is 50.0 MB.*"lazy"/],
  [
    'crazygames',
    Object.fromEntries(Array.from({ length: 1501 }, (_, at) => [at, 1])),
    /1501 files.*"ignore"/,
  ],
  ['youtube', { a: 20e6, b: 20e6 }, /first download.*"lazy"/],
  ['youtube', { 'my card.png': 1 }, /my card.png.*Rename/],
])('%s refuses a build, and says what to change (%#)', (mode, files, problem) => {
  expect(problemsOf(mode, files)).toEqual([expect.stringMatching(problem)]);
});

test('a portal allows its own script, and lazy files beyond the first download', () => {
  const html = `<script src="${PORTALS.youtube.script}"></script>`;
  expect(problemsOf('youtube', { 'index.html': html, a: 20e6, b: 20e6 }, ['b'])).toEqual([]);
  expect(problemsOf('crazygames', { 'index.html': FONT })).toEqual([]);
});

test('a scale that leaves bars in a 16:9 frame is refused', () => {
  const wide = { width: 320, height: 180 };
  const sizes = [
    {},
    { scale: 'expand' },
    { ...wide, scale: 'fractional' },
    { scale: 'fractional' },
    { ...wide, scale: 'integer' },
  ];
  expect(sizes.map((size) => /scale: 'expand'/.test(barProblems(size).join()))).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
});

test.each([undefined, true, false])(
  'a headless ad is answered as the test says (%s), and a replay asks for none',
  async (answer) => {
    function shop(ctx) {
      const state = { ad: undefined, canShow: false };
      return {
        state,
        update: () =>
          Object.assign(state, { ad: state.ad ?? ctx.ad('reward'), canShow: ctx.canShowAds }),
        draw() {},
      };
    }
    const definition = { id: 'ads', scenes: { shop } };
    const game = await headless(definition);
    if (answer !== undefined) game.answerAds(answer);
    game.step();
    await game.settle();
    game.step();
    const again = await replay(definition, game.recording());
    const state = { ad: { done: true, value: answer === true }, canShow: answer !== undefined };
    expect([game.state, game.ads, again.state, again.ads]).toEqual([state, ['reward'], state, []]);
  },
);
