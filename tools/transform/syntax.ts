/** Small questions about a module's syntax tree. */
import type { ESTree } from 'vite';

// The site has an older Vite of its own, which lacks it.
export type { ESTree };

/** The names that a declaration or a pattern binds. */
export function namesIn(node: ESTree.Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'ExportNamedDeclaration':
      return namesIn(node.declaration);
    case 'ExportDefaultDeclaration':
      return node.declaration.type === 'Identifier' ? [] : namesIn(node.declaration);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => namesIn(id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
      return namesIn(node.id);
    case 'TSParameterProperty':
      return namesIn(node.parameter);
    case 'ObjectPattern':
      return node.properties.flatMap((one) => namesIn(one.type === 'Property' ? one.value : one));
    case 'ArrayPattern':
      return node.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(node.left);
    case 'RestElement':
      return namesIn(node.argument);
    default:
      return [];
  }
}

const TYPES = ['typeAnnotation', 'typeArguments', 'typeParameters', 'returnType'];

/** A node and all that is in it, less types and the names of properties. */
export function nodesIn(root: ESTree.Node): ESTree.Node[] {
  const nodes = [root];
  for (const node of nodes) {
    const skipped = Object(node).computed ? TYPES : [...TYPES, 'key', 'property'];
    for (const [key, value] of Object.entries(node)) {
      if (!skipped.includes(key)) nodes.push(...[value].flat().filter((one) => one?.type));
    }
  }
  return nodes;
}

/** The variables that some code mentions. */
export function namesUsedIn(root: ESTree.Node): string[] {
  return nodesIn(root).flatMap((node) => (node.type === 'Identifier' ? node.name : []));
}
