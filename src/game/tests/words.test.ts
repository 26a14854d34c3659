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
