// The two rules of eslint.config.js that ESLint lacks.
import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();

function fileOf(importer, specifier) {
  const path = resolve(dirname(importer), specifier);
  return specifier.startsWith('.')
    ? [path, `${path}.ts`, resolve(path, 'index.ts')].find(isFile)
    : undefined;
}

/** By file. An editor keeps ESLint running, so each entry holds only while its file is unchanged. */
const knownImports = new Map();

function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (knownImports.get(file)?.mtimeMs !== mtimeMs) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
    knownImports.set(file, {
      mtimeMs,
      files: importedFiles.flatMap(({ fileName }) => fileOf(file, fileName) ?? []),
    });
  }
  return knownImports.get(file).files;
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
}

export const rules = {
  // Types count too: a reader has to follow those as well.
  'no-import-circle': {
    create: ({ filename, report }) => ({
      'ImportDeclaration, ExportNamedDeclaration[source], ExportAllDeclaration, ImportExpression'(
        node,
      ) {
        const imported = fileOf(filename, String(node.source.value));
        const chain = imported && chainBetween(imported, filename);
        if (!chain) return;
        const names = chain.map((file) => relative(dirname(filename), file));
        report({ node, message: `This import leads back here in a circle: ${names.join(' > ')}.` });
      },
    }),
  },
  'no-hidden-assignment': {
    create: ({ report }) => ({
      ':not(ExpressionStatement, ForStatement) > :matches(AssignmentExpression, UpdateExpression)'(
        node,
      ) {
        report({ node, message: 'Give an assignment a line of its own.' });
      },
    }),
  },
};
