import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of the engine imports only from those before it. */
const LAYERS = ['base', 'core', 'kit', 'render', 'browser', 'dev', 'testing'];
const LOGIC_LAYERS = ['base', 'core', 'kit'];

const TESTS = ['**/*.test.ts', 'src/game/tests/**'];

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

/** What would make a run differ from its replay, and what to use instead. */
const DETERMINISM = {
  'no-restricted-properties': [
    'error',
    { object: 'Math', property: 'random', message: 'Use ctx.random, which is seeded.' },
    ...'sin cos atan2 pow exp log'.split(' ').map((property) => ({
      object: 'Math',
      property,
      message: `It differs between browsers. Import ${property} from the engine.`,
    })),
    {
      object: 'Math',
      property: 'hypot',
      message: 'It differs between browsers. Import magnitude from the engine.',
    },
    ...'tan asin acos atan sinh cosh tanh asinh acosh atanh cbrt expm1 log1p log2 log10'
      .split(' ')
      .map((property) => ({
        object: 'Math',
        property,
        message:
          "It differs between browsers. Build it from the engine's sin, cos, atan2, pow, exp and log.",
      })),
  ],
  'no-restricted-globals': [
    'error',
    {
      checkGlobalObject: true,
      globals: [
        ...['Date', 'performance'].map((name) => ({
          name,
          message: 'Logic sees no clock. Use ctx.tick.',
        })),
        ...['setTimeout', 'setInterval', 'requestAnimationFrame'].map((name) => ({
          name,
          message: 'Use ctx.after, ctx.every or ctx.run, which count ticks.',
        })),
      ],
    },
  ],
  'no-restricted-syntax': [
    'error',
    {
      selector: '[operator=/^\\*\\*=?$/]',
      message: '** differs between browsers. Multiply, or import pow from the engine.',
    },
    {
      selector:
        ':matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration[kind!=const]',
      message: "A module's variables outlive scenes and replays. Keep it in the scene's state.",
    },
  ],
};

export default defineConfig(
  { ignores: ['**/dist', '**/public', '**/assets.d.ts', 'release'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['{src,tools,examples}/**/*.ts'],
    ignores: TESTS,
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
    files: ['src/game/**', 'examples/*.ts', `src/engine/{${LOGIC_LAYERS}}/**`],
    ignores: TESTS,
    languageOptions: { globals: globals.browser },
    rules: DETERMINISM,
  },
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
