/** On the dev server: prints the page's errors and notes in the terminal, and tells the page an error's line. */
import { SourceMap, type SourceMapPayload } from 'node:module';
import { relative } from 'node:path';
import { normalizePath, type DevEnvironment, type Plugin } from 'vite';

/** The first line of a browser's stack that is the game's own, as `src/game/hero.ts:48`. */
async function placeOf(
  stack: string,
  { moduleGraph, config }: DevEnvironment,
): Promise<string | undefined> {
  for (const [, url, line, column] of stack.matchAll(/https?:\/\/[^/\s]+(\/\S*):(\d+):(\d+)/g)) {
    if (/\/src\/engine\/|node_modules|\/deps\/|^\/@vite/.test(url)) continue;
    const { file, transformResult } = (await moduleGraph.getModuleByUrl(decodeURI(url))) ?? {};
    if (!file) continue;
    const map = transformResult?.map as SourceMapPayload | undefined;
    const entry =
      map?.mappings && new SourceMap(map).findEntry(Number(line) - 1, Number(column) - 1);
    const original = entry && 'originalLine' in entry ? entry.originalLine + 1 : line;
    return `${normalizePath(relative(config.root, file))}:${original}`;
  }
}

export function errorsPlugin(): Plugin {
  return {
    name: 'pixelfit:errors',
    apply: 'serve',
    config: ({ server }) => ({
      server: {
        forwardConsole: server?.forwardConsole ?? {
          unhandledErrors: true,
          logLevels: ['info', 'warn', 'error'],
        },
      },
    }),
    configureServer({ ws, environments }) {
      ws.on('pixelfit:place', async (stack, client) => {
        const place = await placeOf(String(stack), environments.client).catch(() => undefined);
        client.send('pixelfit:place', { stack, place });
      });
    },
  };
}
