/** `vite build --mode itch`: checks the build against itch.io's rules and zips it. */
import type { Plugin, Rolldown } from 'vite';
import { messageOf } from '../../src/engine/base/errors.ts';
import { fitOptions } from '../../src/engine/core/fit.ts';
import type { GameConfig } from '../config.ts';
import { itchProblems } from '../hosts/itch.ts';
import { filesOf, sizeOf, writeZip } from './zip.ts';

/** The width of the column on an itch.io page. */
const PAGE_WIDTH = 960;

async function embedSize(plugin: Rolldown.PluginContext): Promise<string> {
  try {
    const { width, height } = fitOptions(await sizeOf(plugin));
    const scale = Math.max(1, Math.floor(PAGE_WIDTH / width));
    return `${scale * width} x ${scale * height}`;
  } catch (error) {
    return (
      `at a whole multiple of the game's width and height, up to ${PAGE_WIDTH} wide.\n` +
      `    This build does not know the size. ${messageOf(error)}`
    );
  }
}

function embedSettings(size: string): string {
  return `On itch.io, upload it and choose:
  Kind of project            HTML
  The upload                 This file will be played in the browser
  Embed options              Embed in page, ${size}
  Mobile friendly            on
  Fullscreen button          on
  Enable scrollbars          off
  SharedArrayBuffer support  off (it moves the game, which strands players' saves)`;
}

export function itchPlugin(game: GameConfig): Plugin {
  let advice = '';
  return {
    name: 'pixelfit:itch',
    apply: (_config, { command, mode }) => command === 'build' && mode === 'itch',
    async writeBundle(_options, bundle) {
      const files = filesOf(bundle);
      const problems = itchProblems(files);
      if (problems.length > 0) {
        this.error(`itch.io would not play this build:\n${problems.join('\n')}`);
      }

      const written = writeZip(this.environment.config.root, game.id, files);
      advice = `\n${written}\n${embedSettings(await embedSize(this))}\n`;
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      this.environment.logger.info(advice);
    },
  };
}
