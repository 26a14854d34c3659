/**
 * On the dev server and under Vitest: has each of the game's modules announce its top-level names, so
 * that a hot reload can tell an old class or table from the new one. See src/engine/replay/carry/modules.ts.
 */
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, parseSync, type ESTree, type Plugin } from 'vite';

const ENGINE = normalizePath(fileURLToPath(new URL('../../src/engine/', import.meta.url)));
const SCRIPT = /(?<!\.test)\.m?[jt]s$/;

/** The names that a declaration or a pattern binds. */
function namesIn(node: ESTree.Node | null | undefined): string[] {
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
      return namesIn(node.id);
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

/** Getters, since the module has yet to run. */
function gettersOf(names: string[]): string {
  return `{${[...new Set(names)].map((name) => `get ${name}(){return ${name}}`).join()}}`;
}

export function modulesPlugin(): Plugin {
  return {
    name: 'pixelfit:modules',
    apply: 'serve',
    async transform(code, id) {
      const { root } = this.environment.config;
      const isOfGame = (path: string): boolean =>
        path.startsWith(`${root}/src/`) && !path.startsWith(ENGINE);
      if (!isOfGame(id) || !SCRIPT.test(id)) return;
      const { body } = parseSync(id, code).program;
      const imports: string[] = [];
      const imported: string[] = [];
      const external: string[] = [];
      for (const statement of body) {
        if (!('source' in statement) || !statement.source) continue;
        const path = (await this.resolve(statement.source.value, id))?.id ?? '';
        if (isOfGame(path)) imports.push(posix.relative(root, path));
        if (statement.type !== 'ImportDeclaration') continue;
        const names = statement.specifiers.map(({ local }) => local.name);
        (isOfGame(path) ? imported : external).push(...names);
      }
      const facts = JSON.stringify({ file: posix.relative(root, id), imports, imported });
      const own = gettersOf([...body.flatMap(namesIn), ...imported]);
      const module = `{...${facts},own:${own},external:${gettersOf(external)}}`;
      // On the first line, so that the others keep their numbers.
      return { code: `(globalThis.pixelfitModules??=[]).push(${module});${code}`, map: null };
    },
  };
}
