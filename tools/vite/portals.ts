/** `vite build --mode poki` and the like: adds the portal's script and adapter, checks its rules, and zips the build. */
import { join } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { messageOf } from '../../src/engine/base/errors.ts';
import type { GameConfig } from '../config.ts';
import { barProblems, checkPortal, PORTALS, type Portal } from '../hosts/portals.ts';
import { filesOf, sizeOf, writeZip } from './zip.ts';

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
      const files = filesOf(bundle);
      const { problems, warnings } = checkPortal(portal, files, lazyFiles);
      try {
        if (portal.forbidsBars) problems.push(...barProblems(await sizeOf(this)));
      } catch (error) {
        warnings.push(`This build does not know the game's scale. ${messageOf(error)}`);
      }
      if (problems.length > 0) {
        this.error(`${portal.title} would refuse this build:\n${problems.join('\n')}`);
      }
      const written = writeZip(this.environment.config.root, `${game.id}-${mode}`, files);
      advice = ['', written, ...warnings, portal.advice, ''].join('\n');
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      if (advice) this.environment.logger.info(advice);
    },
  };
}
