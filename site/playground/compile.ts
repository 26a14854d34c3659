/** Runs an example's text as the dev server would, with every line where it was. */
import { tsPlugin } from '@sveltejs/acorn-typescript';
import { Parser } from 'acorn';
import MagicString from 'magic-string';
import { transform } from 'sucrase';
import * as shared from '../../examples/support/shared';
import * as engine from '../../src/engine';
import { withFields } from '../../tools/transform/fields.ts';
import { announcementOf } from '../../tools/transform/modules.ts';
import { nodesIn, type ESTree } from '../../tools/transform/syntax.ts';

const FILE = 'example.ts';
/** Code that has run for this many milliseconds on end is taken to be endless. */
const LONGEST_RUN = 2000;

/** All that an example can import. */
const MODULES: Record<string, () => Promise<object> | object> = {
  '../src/engine': () => engine,
  './support/shared': () => shared,
  'pixi.js': () => import('pixi.js'),
  '@pixi/ui': () => import('@pixi/ui'),
  'pixi-filters/outline': () => import('pixi-filters/outline'),
  'inkjs/full': () => import('inkjs/full'),
};

const parser = Parser.extend(tsPlugin());
const parse = (code: string): ESTree.Program =>
  parser.parse(code, { sourceType: 'module', ecmaVersion: 'latest', locations: true }) as never;

let rounds = 0;
let runningSince: number | undefined;

/** Called on each round of each loop. A timer gets its turn only once the code has let go. */
function checkRound(): void {
  rounds++;
  if (rounds % 256 > 0) return;
  if (runningSince === undefined) setTimeout(() => (runningSince = undefined));
  runningSince ??= Date.now();
  if (Date.now() - runningSince > LONGEST_RUN) throw new Error('This loop seems to be endless.');
}

function withLoopChecks(code: string, program: ESTree.Program): string {
  const edited = new MagicString(code);
  for (const node of nodesIn(program).filter(({ type }) => /^(For|While|DoWhile)/.test(type))) {
    const { body } = node as ESTree.WhileStatement;
    edited.appendLeft(body.start, '{pixelfitRound();').prependRight(body.end, '}');
  }
  return edited.toString();
}

/** The line of the example at which something went wrong, if that is known. */
export function lineOf(error: unknown): number | undefined {
  const { loc, stack } = Object(error);
  return loc?.line ?? (Number(RegExp(`${FILE}:(\\d+)`).exec(stack)?.[1]) || undefined);
}

/** Resolves to its exports. */
export async function runExample(source: string): Promise<Record<string, unknown>> {
  const options = { disableESTransforms: true };
  const typed = withFields(source, parse(source), false).toString();
  const plain = transform(typed, { ...options, transforms: ['typescript'] }).code;
  const program = parse(plain);
  const modules = new Map<string, object>();
  for (const statement of program.body) {
    if (statement.type !== 'ImportDeclaration') continue;
    const name = statement.source.value;
    if (!Object.hasOwn(MODULES, name)) {
      const error = new Error(
        `Only these can be imported here: ${Object.keys(MODULES).join(', ')}.`,
      );
      throw Object.assign(error, { loc: Object(statement).loc.start });
    }
    modules.set(name, { __esModule: true, ...(await MODULES[name]()) });
  }
  const announcement = await announcementOf(program, FILE, async () => undefined);
  const { code } = transform(announcement + withLoopChecks(plain, program), {
    ...options,
    transforms: ['imports'],
  });
  const exports = {};
  const run = (0, eval)(
    `(function(require,exports,pixelfitRound){${code}\n})\n//# sourceURL=${FILE}`,
  );
  run((name: string) => modules.get(name), exports, checkRound);
  return exports;
}
