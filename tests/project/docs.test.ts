import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..').replaceAll('\\', '/');
const pages = [
  'README.md',
  'AGENTS.md',
  ...readdirSync(`${ROOT}/docs`, { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

// Each block is compiled as a file of src/game, with any asset key allowed. The tutorial's blocks
// are one growing game, which the scaffolder's test builds.
const blocks = new Map(
  pages
    .filter((page) => !page.endsWith('tutorial.md'))
    .flatMap((page) =>
      [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], at) => [
        `${ROOT}/src/game/${page.replace(/\W/g, '-')}-${at}.ts`,
        `${code}export {};`,
      ]),
    ),
);
const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(`${ROOT}/tsconfig.json`, ts.sys.readFile).config,
  ts.sys,
  ROOT,
);
const host = ts.createCompilerHost(options);
host.readFile = (path) => blocks.get(path) ?? ts.sys.readFile(path);
const entries = ['index', 'browser/index', 'testing/index'].map(
  (entry) => `${ROOT}/src/engine/${entry}.ts`,
);
const program = ts.createProgram(
  [...blocks.keys(), ...entries, `${ROOT}/src/engine/virtual.d.ts`],
  options,
  host,
);

test('every code block compiles', () => {
  expect(blocks.size).toBeGreaterThan(10);
  const problems = [...blocks.keys()].flatMap((path) =>
    ts.getPreEmitDiagnostics(program, program.getSourceFile(path)),
  );
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});

test('the guide for assistants is under 8 kB', () => {
  expect(Buffer.byteLength(textOf('AGENTS.md'))).toBeLessThan(8000);
});

test('the guide is at most 24,000 words', () => {
  const guide = pages.filter((page) => dirname(page) === 'docs').map(textOf);
  expect(guide.join(' ').match(/\S+/g).length).toBeLessThanOrEqual(24_000);
});

test('every public name has a doc comment, and every public value is in the manual', () => {
  const checker = program.getTypeChecker();
  const manual = pages.map(textOf).join();
  const names = entries
    .flatMap((path) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))),
    )
    .map((symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    );
  expect(names.length).toBeGreaterThan(100);
  expect(
    names
      .filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
      .map(({ name }) => name),
  ).toEqual([]);
  expect(
    names
      .filter(({ flags, name }) => flags & ts.SymbolFlags.Value && !manual.includes(`\`${name}`))
      .map(({ name }) => name),
  ).toEqual([]);
});

test('every option, and every member of g and ctx, is in the manual', () => {
  const code = pages.flatMap((page) => textOf(page).match(/```.*?```|`.*?`/gs) ?? []).join(' ');
  const words = new Set(code.match(/\w+/g));
  const PUBLIC =
    /Options$|^(Draw|Context|Timers|Input|Actions|Audio|Assets|Saves|Screen\w*|Random|Language|Loop|Surface|Palette|PixiTools|Definition|HeadlessGame)$/;
  const members = program
    .getSourceFiles()
    .filter(({ fileName }) =>
      /src\/engine\/(base|assets|input|draw|core|kit|testing)/.test(fileName),
    )
    .flatMap(({ statements }) => statements.filter(ts.isInterfaceDeclaration))
    .filter(({ name }) => PUBLIC.test(name.text) && !/^(Store|Track)Options$/.test(name.text))
    .flatMap(({ name, members }) => members.map((one) => [name.text, one.name.text]));
  expect(members.length).toBeGreaterThan(200);
  expect(members.filter(([, member]) => !words.has(member)).map((pair) => pair.join('.'))).toEqual(
    [],
  );
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      if (!existsSync(join(ROOT, path))) return true;
      return (
        anchor &&
        !RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'im').test(
          textOf(path).replace(/[',]/g, ''),
        )
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
