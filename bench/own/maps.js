/** Whole builds of 30 and of 300 Tiled maps on one large tileset, each in a process of its own. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyProject } from './project.js';

const BUILD = `const start = performance.now();
await (await import('vite')).build({ logLevel: 'silent' });
console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS / 1024]));`;

function mapOf(number) {
  const cells = Array.from({ length: 40 * 30 }, (_, at) => 1 + ((at * 7 + number * 13) % 4096));
  // Half of them embed the tileset.
  const tileset = number % 2 ? '<tileset firstgid="1" source="tiles.tsx"/>' : TILESET;
  return `<map width="40" height="30" tilewidth="16" tileheight="16">${tileset}
    <layer name="Tiles"><data encoding="csv">${cells}</data></layer></map>`;
}
const TILESET =
  '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>';

export default {
  name: 'maps-300',
  async run(tools) {
    const { png } = await tools.importTs('tests/support/files.ts');
    const { folder, write } = copyProject(tools, 'many-maps');
    rmSync(join(folder, 'public/assets'), { recursive: true });
    write(
      'public/assets/tiles.png',
      png(1024, 1024, (x, y) => ((x ^ y) & 4 ? (x >> 4) * 1024 + (y >> 4) : 0x333333)),
    );
    write('public/assets/tiles.tsx', TILESET);
    const [few, many] = [30, 300].map((count) => {
      for (let number = 0; number < count; number++)
        write(`public/assets/${number}.tmx`, mapOf(number));
      const runs = [1, 2, 3].map(() =>
        JSON.parse(
          execFileSync(process.execPath, ['--input-type=module', '-e', BUILD], { cwd: folder }),
        ),
      );
      return [0, 1].map((at) => tools.median(runs.map((run) => run[at])));
    });
    return [
      ['time', 'ms'],
      ['memory', 'MB'],
    ].map(([name, unit], at) => ({
      measure: `Building 300 maps on one 1024x1024 tileset against 30, ${name}`,
      value: `${(many[at] / few[at]).toFixed(1)}x (${Math.round(many[at])} ${unit})`,
      target: 'at most 3x',
      met: many[at] / few[at] <= 3,
    }));
  },
};
