/**
 * Reads the native size from the definition that the bundled game gives `startGame`, so that it is
 * stated only there. No code is run: constants, fields, spreads and sums are followed.
 */
import { parseSync, Visitor, type ESTree } from 'vite';
import type { Size } from '../../src/engine/base/geometry.ts';
import { DEFAULT_SIZE } from '../../src/engine/core/fit.ts';

type Node = ESTree.Expression | ESTree.Argument;

/** Stands for what only running the game would tell. */
const UNKNOWN = Symbol('unknown');
const OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

/** Undefined if the game works its size out as it runs. `code` is one chunk, not yet minified. */
export function nativeSizeIn(code: string): Size | undefined {
  const { program } = parseSync('chunk.js', code);
  const constants = new Map<string, Node | undefined>();
  for (const statement of program.body) {
    if (statement.type !== 'VariableDeclaration') continue;
    for (const { id, init } of statement.declarations) {
      if (id.type === 'Identifier') constants.set(id.name, init ?? undefined);
    }
  }
  let definition: Node | undefined;
  new Visitor({
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === 'Identifier' && callee.name === 'startGame') definition ??= first;
    },
    AssignmentExpression({ left }) {
      if (left.type === 'Identifier') constants.delete(left.name);
    },
  }).visit(program);

  /** The expression that a name or a field stands for. */
  function follow(node: Node | undefined): Node | undefined | typeof UNKNOWN {
    if (node?.type === 'Identifier') {
      return constants.has(node.name) ? follow(constants.get(node.name)) : UNKNOWN;
    }
    if (node?.type !== 'MemberExpression') return node;
    return node.computed ? UNKNOWN : fieldOf(node.object, node.property.name);
  }

  function fieldOf(node: Node | undefined, name: string): ReturnType<typeof follow> {
    const object = follow(node);
    if (object === UNKNOWN || object?.type !== 'ObjectExpression') return UNKNOWN;
    for (const property of object.properties.toReversed()) {
      if (property.type === 'SpreadElement') {
        const spread = fieldOf(property.argument, name);
        if (spread) return spread;
      } else if (property.key.type === 'Identifier' && property.key.name === name) {
        return follow(property.value);
      }
    }
  }

  function numberOf(node: ReturnType<typeof follow>): number {
    if (node === UNKNOWN) return NaN;
    if (node?.type === 'Literal') return Number(node.value);
    if (node?.type === 'ParenthesizedExpression') return numberOf(follow(node.expression));
    if (node?.type !== 'BinaryExpression' || node.operator === 'in') return NaN;
    return (
      OPERATORS[node.operator]?.(numberOf(follow(node.left)), numberOf(follow(node.right))) ?? NaN
    );
  }

  const [width, height] = (['width', 'height'] as const).map((side) => {
    const field = fieldOf(definition, side);
    return field ? numberOf(field) : DEFAULT_SIZE[side];
  });
  return width > 0 && height > 0 ? { width, height } : undefined;
}
