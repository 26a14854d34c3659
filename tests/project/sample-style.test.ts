import js from '@eslint/js';
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';

// A game is its maker's to write as they like, so eslint.config.js asks none of this of src/game.
test('the starters have their return types, and no import circles, casts or hidden assignments', async () => {
  const rules = {
    '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    'pixelfit/no-import-circle': 'error',
    'pixelfit/no-hidden-assignment': 'error',
    '@typescript-eslint/no-non-null-assertion': 'error',
    '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
  };
  const overrideConfig = [
    js.configs.recommended,
    ...typescript.configs.recommended,
    { rules, ignores: ['**/src/game/tests/**'] },
    // Its classes and the stage that holds them name each other's types.
    { files: ['starters/**'], rules: { 'pixelfit/no-import-circle': 'off' } },
  ];
  const eslint = new ESLint({ overrideConfig });
  const results = await eslint.lintFiles(['src/game', 'starters/*/src/game/**/*.ts']);
  expect(results.length).toBeGreaterThan(20);
  expect(
    results.flatMap(({ filePath, messages }) =>
      messages.map(({ message }) => `${filePath}: ${message}`),
    ),
  ).toEqual([]);
});
