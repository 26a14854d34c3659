import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of the engine imports only from those before it. */
const LAYERS = ['math', 'core', 'kit', 'render', 'browser', 'dev', 'testing'];
const LOGIC_LAYERS = ['math', 'core', 'kit'];

const forbidImports = (...patterns) => ({
  'no-restricted-imports': ['error', { patterns }],
});
const NO_GAME = { regex: '(^|/)game(/|$)', message: 'The engine never imports the game.' };
const NO_LIBRARIES = {
  regex: '^(pixi|howler)',
  message: 'Logic runs without Pixi and howler. They belong in render/ and browser/.',
};
const noLayersAfter = (layer) => ({
  regex: `^(\\.\\.?/)+(${[...LAYERS.slice(LAYERS.indexOf(layer) + 1), 'tools'].join('|')})(/|$)`,
  message: `The engine's folders import in one direction: ${LAYERS.join(' < ')}.`,
});

export default defineConfig(
  { ignores: ['**/dist', '**/public', '**/assets.d.ts', 'release'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['{src,tools,examples}/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  LAYERS.map((layer) => ({
    files: [`src/engine/${layer}/**`],
    rules: forbidImports(
      NO_GAME,
      noLayersAfter(layer),
      { regex: '^(\\.\\./?)+(index)?$', message: 'Import from the file, not from the entry.' },
      ...(LOGIC_LAYERS.includes(layer) ? [NO_LIBRARIES] : []),
    ),
  })),
  {
    files: ['src/engine/index.ts'],
    rules: forbidImports(NO_GAME, NO_LIBRARIES, noLayersAfter('kit')),
  },
  {
    files: ['src/game/**', 'examples/**'],
    rules: forbidImports({
      regex: '(^|/)engine/(?!((browser|testing)(/index)?|index)(\\.ts)?$)',
      message: 'Games import only from engine, engine/browser and engine/testing.',
    }),
  },
);
