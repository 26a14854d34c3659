import { expect, test } from 'vitest';
import { headless } from '../../engine/testing';
import { game as definition } from '../game';
import { languages } from '../words';
import { ja } from '../words/ja';

test('the fonts have every letter of the Japanese text, once it has been chosen', async () => {
  const game = await headless({
    ...definition,
    scenes: { only: (ctx) => ({ state: ctx, draw() {} }) },
  });
  const { assets, language } = game.state;
  const texts = [
    languages.ja.name,
    ...Object.values(languages.ja.words),
    ...Object.values(ja).map((one) => (typeof one === 'function' ? one(1, 2, 3) : one)),
  ];
  const missing = () =>
    [...JSON.stringify(texts)].filter((letter) => !assets.font().glyphs[letter]);
  expect(missing()).toContain('日');
  language.set('ja');
  expect(language.code).toBe('en');
  game.step();
  expect([language.code, missing()]).toEqual(['ja', []]);
});

test.each(['options', 'controls'])('in Japanese, no row of the %s is English', async (screen) => {
  const game = await headless(definition);
  game.set({ locales: ['ja'] });
  game.step(3);
  game.go(screen);
  const heard = new Set();
  const tap = (action) => {
    game.press(action);
    game.step();
    game.release(action);
    game.step();
    heard.add(game.announced);
  };
  for (let row = 0; row < 30; row++) {
    tap('uiDown');
    for (let turn = 0; turn < 6 && !game.announced.includes('言語'); turn++) tap('uiRight');
  }
  expect(heard.size).toBeGreaterThan(15);
  // The one word that someone who cannot read Japanese needs.
  expect([...heard].filter((text) => /[a-z]/.test(text.replace('Language', '')))).toEqual([]);
});
