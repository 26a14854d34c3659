import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { rules } from './tools/lint-rules.js';

/** A folder of the engine imports only from those before it. */
const LOGIC_LAYERS = ['base', 'assets', 'shapes', 'input', 'draw', 'core', 'saves', 'kit'];
const LAYERS = [...LOGIC_LAYERS, 'render', 'replay', 'browser', 'dev', 'testing'];

const TESTS = ['**/*.test.*', '**/src/game/tests/**'];
/** A game is written as its maker likes. Only what would break its replays is checked. */
const GAME = '{src,starters/*/src}/!(engine)/**';

/** What came with the engine. Other folders, such as one of the maker's scripts, are theirs too. */
const OURS = ['{src/engine,tools,examples,tests,bench,site}/**/*.{js,ts}', '*.{js,ts}'];

const forbidImports = (...patterns) => ({
  'no-restricted-imports': ['error', { patterns }],
});
const NO_GAME = { regex: '(^|/)game(/|$)', message: 'The engine never imports the game.' };
const NO_ENTRY = {
  regex: '^(\\.\\./?)+(index)?$',
  message: 'Import from the file, not from the entry.',
};
const NO_LIBRARIES = {
  regex: '^(pixi|howler)',
  message: 'Logic runs without Pixi and howler. They belong in render/gpu and browser/.',
};
const noFolders = (names, message) => ({ regex: `^(\\.\\.?/)+(${names.join('|')})(/|$)`, message });
const NO_KIT = noFolders(
  ['kit'],
  'Only index.ts imports the kit, so that any of it can be deleted.',
);
const noLayersAfter = (layer) =>
  noFolders(
    [...LAYERS.slice(LAYERS.indexOf(layer) + 1), 'tools'],
    `The engine's folders import in one direction: ${LAYERS.join(' < ')}.`,
  );
const NO_OTHER_HALF = noFolders(
  ['record', 'gpu'],
  'The halves of render/ share only the files above them.',
);

function engineImports(files, layer, ...more) {
  const isLogic = LOGIC_LAYERS.includes(layer) || layer === 'replay';
  const patterns = [NO_GAME, NO_ENTRY, NO_KIT, noLayersAfter(layer), ...more];
  return {
    files: [`src/engine/${files}`],
    rules: forbidImports(...patterns, ...(isLogic ? [NO_LIBRARIES] : [])),
  };
}

/** One plain thing a line. */
const PLAIN_LINES = {
  'no-sequences': ['error', { allowInParentheses: false }],
  'no-void': 'error',
  'no-multi-assign': 'error',
  'no-nested-ternary': 'error',
  'pixelfit/no-hidden-assignment': 'error',
  curly: ['error', 'multi-line'],
};

/** The work of a `ctx.request` is recorded, and nothing else in a game can be async. */
const inLogic = (selector, message) => ({
  selector: `:matches(${selector}):not(:matches(CallExpression[callee.property.name=request], :function[async=true]) *)`,
  message,
});
const memberOf = (object, name) =>
  `MemberExpression[property.name=${name}]:matches([object.name=${object}], [object.property.name=${object}])`;
const TIMERS = '/^(setTimeout|setInterval|requestAnimationFrame)$/';

/** A call whose argument at `index` names no locale. Only `draw` may go by the player's. */
const withNoLocale = (callee, index) =>
  `:matches(CallExpression, NewExpression)[callee.${callee}]:matches([arguments.length<=${index}], [arguments.${index}.type=Identifier][arguments.${index}.name=undefined], [arguments.${index}.elements.length=0]):not([key.name=draw] *)`;

/** What would make a run differ from its replay, and what to use instead. */
const DETERMINISM = {
  'no-restricted-properties': [
    'error',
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
  'no-restricted-syntax': [
    'error',
    inLogic(memberOf('Math', 'random'), 'Use ctx.random, which is seeded.'),
    inLogic(
      `[callee.name=Date][arguments.length=0], ${memberOf('/^(Date|performance)$/', 'now')}`,
      'Logic sees no clock. Use ctx.tick, or ask for the date in ctx.request.',
    ),
    inLogic(
      `[callee.name=${TIMERS}], [callee.property.name=${TIMERS}]`,
      'Use ctx.after, ctx.every or ctx.run, which count ticks.',
    ),
    inLogic(
      [
        withNoLocale('property.name=/^toLocale/', 0),
        withNoLocale('property.name=localeCompare', 1),
        withNoLocale('object.name=Intl', 0),
      ].join(),
      "With no locale, this goes by the player's browser. Pass one, such as ctx.language.code.",
    ),
    {
      selector: '[operator=/^\\*\\*=?$/]',
      message: '** differs between browsers. Multiply, or import pow from the engine.',
    },
    {
      selector:
        ':matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration[kind!=const]',
      message:
        "A module's variables outlive scenes and replays. Keep it in the scene's state, or in ctx.shared.",
    },
  ],
};

export default defineConfig(
  { ignores: ['**/dist', '**/public', '**/assets.d.ts', 'release', 'site/pages'] },
  { plugins: { pixelfit: { rules } } },
  { files: ['**/*.ts'], extends: [typescript.configs.base] },
  { files: OURS, extends: [js.configs.recommended, typescript.configs.recommended] },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['{src/engine,tools,examples,site}/**/*.ts'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['{src/engine,tools}/**/*.ts'],
    ignores: TESTS,
    rules: { ...PLAIN_LINES, 'pixelfit/no-import-circle': 'error' },
  },
  LAYERS.map((layer) => engineImports(`${layer}/**`, layer)),
  engineImports('render/{*,record/*}.ts', 'render', NO_OTHER_HALF, NO_LIBRARIES),
  engineImports('render/gpu/**', 'render', NO_OTHER_HALF),
  // The entry that chooses between a build and the dev server.
  engineImports('browser/index.ts', 'dev'),
  {
    files: [GAME, 'examples/*.ts', `src/engine/{${LOGIC_LAYERS}}/**`],
    ignores: TESTS,
    languageOptions: { globals: globals.browser },
    rules: DETERMINISM,
  },
  {
    files: ['src/engine/index.ts'],
    rules: forbidImports(NO_GAME, NO_LIBRARIES, noLayersAfter('kit')),
  },
  {
    files: [GAME, 'examples/**'],
    rules: forbidImports({
      regex: '(^|/)engine/(?!((browser|testing)(/index)?|index)(\\.ts)?$)',
      message: 'Games import only from engine, engine/browser and engine/testing.',
    }),
  },
);
