/** `vite build --mode poki` and the like: adds the portal's script and adapter, checks its rules, and zips the build. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { messageOf } from '../../src/engine/base/errors.ts';
import { AssetError } from '../assets/files/source.ts';
import type { GameConfig } from '../config.ts';
import { askDefinition, type Facts } from '../definition/ask.js';
import { barProblems, checkPortal, PORTALS, type Portal } from '../hosts/portals.ts';
import { filesOf, sizeOf, writeZip, zipPathOf } from './zip.ts';

const ADAPTERS = join(import.meta.dirname, '../../src/engine/browser/platform');
const NONE = '\0virtual:portal';

/** `lazyFiles` has the paths of the lazy folders' files, once the assets are built. */
export function portalPlugin(game: GameConfig, lazyFiles: Set<string>): Plugin {
  let portal: Portal | undefined;
  let mode = '';
  let advice = '';
  return {
    name: 'pixelfit:portal',
    configResolved(config) {
      ({ mode } = config);
      portal = Object.hasOwn(PORTALS, mode) ? PORTALS[mode] : undefined;
    },
    resolveId(id) {
      if (id === 'virtual:portal') {
        return portal ? normalizePath(join(ADAPTERS, `${mode}.ts`)) : NONE;
      }
    },
    load: (id) => (id === NONE ? 'export const platform = undefined;' : undefined),
    // First of all, as YouTube asks; but `async`, or a script that never came would hold up the page for good.
    transformIndexHtml: {
      order: 'post',
      handler: (_html, { server }) =>
        portal && !server
          ? [
              {
                tag: 'script',
                attrs: { src: portal.script, async: true },
                injectTo: 'head-prepend',
              },
            ]
          : [],
    },
    async writeBundle(_options, bundle) {
      if (!portal) return;
      const { root } = this.environment.config;
      const name = `${game.id}-${mode}`;
      // An earlier one must not pass for this build's.
      rmSync(join(root, zipPathOf(name)), { force: true });
      const files = filesOf(bundle);
      const { problems, warnings } = checkPortal(portal, files, lazyFiles);
      try {
        // If the page's scripts need a page, game.ts may still have the definition.
        const fromGame = async (): Promise<Facts['size']> =>
          (await askDefinition(root, { mode })).size;
        if (portal.forbidsBars) problems.push(...barProblems(await sizeOf(this).catch(fromGame)));
      } catch (error) {
        warnings.push(`This build does not know the game's scale. ${messageOf(error)}`);
      }
      if (problems.length > 0) {
        throw new AssetError(`${portal.title} would refuse this build:\n${problems.join('\n')}`);
      }
      const written = writeZip(root, name, files);
      advice = ['', written, ...warnings, portal.advice, ''].join('\n');
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      if (advice) this.environment.logger.info(advice);
    },
  };
}
