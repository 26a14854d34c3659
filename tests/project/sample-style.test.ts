import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

// A game is its maker's to write as they like, so eslint.config.js asks none of this of src/game.
test('the sample has no import circles, casts or hidden assignments', async () => {
  const rules = {
    'pixelfit/no-import-circle': 'error',
    'pixelfit/no-hidden-assignment': 'error',
    '@typescript-eslint/no-non-null-assertion': 'error',
    '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
  };
  const eslint = new ESLint({ overrideConfig: { rules, ignores: ['src/game/tests/**'] } });
  const results = await eslint.lintFiles('src/game');
  expect(results.length).toBeGreaterThan(20);
  expect(
    results.flatMap(({ filePath, messages }) =>
      messages.map(({ message }) => `${filePath}: ${message}`),
    ),
  ).toEqual([]);
});
