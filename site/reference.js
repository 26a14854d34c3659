// Writes a page for each of the engine's three entries, from the comments on all that they export.
import { join } from 'node:path';
import { Application } from 'typedoc';
import { PAGES, ROOT } from './pages.js';

export async function writeReference() {
  const posix = (...parts) => join(...parts).replaceAll('\\', '/');
  const app = await Application.bootstrapWithPlugins({
    name: 'Every export',
    entryPoints: ['index', 'browser/index', 'testing/index'].map((entry) =>
      posix(ROOT, `src/engine/${entry}.ts`),
    ),
    tsconfig: posix(ROOT, 'examples/tsconfig.json'),
    plugin: ['typedoc-plugin-markdown'],
    out: posix(PAGES, 'api'),
    readme: 'none',
    entryFileName: 'index.md',
    router: 'module',
    groupOrder: ['Functions', 'Classes', 'Variables', '*'],
    logLevel: 'Error',
    skipErrorChecking: true,
    disableSources: true,
    excludePrivate: true,
    hideBreadcrumbs: true,
    hidePageHeader: true,
    sanitizeComments: true,
    useHTMLEncodedBrackets: true,
    useCustomAnchors: true,
    parametersFormat: 'table',
    propertiesFormat: 'table',
    typeDeclarationFormat: 'table',
    tableColumnSettings: { hideModifiers: true, hideInherited: true, hideOverrides: true },
  });
  // TypeDoc would name the first of them "index", as the page that lists them is.
  app.converter.on('createDeclaration', (_context, made) => {
    if (made.name === 'index' && made.parent?.isProject()) made.name = 'engine';
  });
  await app.generateOutputs(await app.convert());
}
