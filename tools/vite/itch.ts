/** `vite build --mode itch`: checks the build against itch.io's rules and zips it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';
import { messageOf } from '../../src/engine/base/errors.ts';
import { fitOptions } from '../../src/engine/core/fit.ts';
import type { GameConfig } from '../config.ts';
import { askDefinition } from '../definition/ask.js';
import { itchProblems } from '../itch/rules.ts';

/** So that the same game makes the same zip. */
const FIXED_TIME = new Date(2020, 0, 1);
/** The width of the column on an itch.io page. */
const PAGE_WIDTH = 960;
/** Not a style, nor one of Vite's own modules. */
const SCRIPT = /^(?!\0).*\.m?[jt]sx?$/;

/** From the definition that the page's scripts give to `startGame`. */
async function embedSize(root: string, scripts: string[]): Promise<string> {
  try {
    const { size } = await askDefinition(root, { mode: 'itch', scripts });
    const { width, height } = fitOptions(size);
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
      const files = new Map(
        Object.entries(bundle).map(([path, file]) => [
          path,
          Buffer.from(file.type === 'chunk' ? file.code : file.source),
        ]),
      );
      const problems = itchProblems(files);
      if (problems.length > 0) {
        this.error(`itch.io would not play this build:\n${problems.join('\n')}`);
      }

      const { root } = this.environment.config;
      const zip = zipSync(Object.fromEntries(files), { level: 9, mtime: FIXED_TIME });
      const name = join('release', `${game.id.replace(/[^\w-]+/g, '-')}.zip`);
      mkdirSync(join(root, 'release'), { recursive: true });
      writeFileSync(join(root, name), zip);
      const imported = this.getModuleInfo(`${root}/index.html`)?.importedIds ?? [];
      const scripts = imported
        .filter((id) => SCRIPT.test(id))
        .map((id) => posix.relative(root, id));
      const size = await embedSize(root, scripts);
      advice = `\nWrote ${name} (${Math.ceil(zip.length / 1000)} kB).\n${embedSettings(size)}\n`;
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      this.environment.logger.info(advice);
    },
  };
}
