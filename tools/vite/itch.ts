/** `vite build --mode itch`: checks the build against itch.io's rules and zips it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';
import type { Size } from '../../src/engine/base/geometry.ts';
import type { GameConfig } from '../config.ts';
import { nativeSizeIn } from '../itch/native-size.ts';
import { itchProblems } from '../itch/rules.ts';

/** So that the same game makes the same zip. */
const FIXED_TIME = new Date(2020, 0, 1);
/** The width of the column on an itch.io page. */
const PAGE_WIDTH = 960;

function embedSize(native: Size | undefined): string {
  if (!native) {
    return `at a whole multiple of the game's width and height, up to ${PAGE_WIDTH} wide`;
  }
  const scale = Math.max(1, Math.floor(PAGE_WIDTH / native.width));
  return `${scale * native.width} x ${scale * native.height}`;
}

function embedSettings(native: Size | undefined): string {
  return `On itch.io, upload it and choose:
  Kind of project            HTML
  The upload                 This file will be played in the browser
  Embed options              Embed in page, ${embedSize(native)}
  Mobile friendly            on
  Fullscreen button          on
  Enable scrollbars          off
  SharedArrayBuffer support  off (it moves the game, which strands players' saves)`;
}

export function itchPlugin(game: GameConfig): Plugin {
  let advice = '';
  let native: Size | undefined;
  return {
    name: 'pixelfit:itch',
    apply: (_config, { command, mode }) => command === 'build' && mode === 'itch',
    renderChunk(code) {
      native ??= nativeSizeIn(code);
    },
    writeBundle(_options, bundle) {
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
      advice = `\nWrote ${name} (${Math.ceil(zip.length / 1000)} kB).\n${embedSettings(native)}\n`;
    },
    // After Vite's list of files, where it is seen.
    closeBundle() {
      this.environment.logger.info(advice);
    },
  };
}
