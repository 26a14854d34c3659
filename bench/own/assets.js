/** How the importers scale: the build from 100 images to 1,000, and one save among 1,000. */
import { join } from 'node:path';
import { copyProject, onDevServer, reloadTime } from './project.js';

export default {
  name: 'assets',
  async run(tools) {
    const [{ Catalog }, { buildGroups }, { png }] = await Promise.all(
      ['tools/assets/catalog.ts', 'tools/assets/groups.ts', 'tests/support/files.ts'].map(
        tools.importTs,
      ),
    );
    const project = copyProject(tools, 'many-assets');
    const image = (n) => png(32, 32, (x, y) => ((x ^ y) & 4 ? n * 4099 + (x >> 2) : null));
    const add = (folder, count) =>
      Array.from({ length: count }, (_, n) => project.write(`${folder}/${n}.png`, image(n)));
    add('few', 100);
    add('public/assets/many', 1000);

    const times = [[], []];
    for (let round = 0; round < 5; round++) {
      ['few', 'public/assets/many'].forEach((folder, at) => {
        const start = performance.now();
        const built = buildGroups(
          new Catalog(join(project.folder, folder), project.folder).read(),
          [],
        ).get('');
        for (const make of built.files.values()) make(9);
        times[at].push(performance.now() - start);
      });
    }
    const [few, many] = times.map(tools.median);
    const save = await onDevServer(tools, project, (page) =>
      reloadTime(tools, page, (round) =>
        project.write('public/assets/many/7.png', image(2000 + round)),
      ),
    );
    return [
      {
        measure: 'Packing 1,000 images against 100',
        value: `${(many / few).toFixed(1)}x (${Math.round(many)} ms)`,
        target: 'linear (at most 12x)',
        met: many / few <= 12,
      },
      {
        measure: 'From saving one of 1,000 images to seeing it',
        value: `${Math.round(save)} ms`,
        target: 'under 1,000 ms',
        met: save < 1000,
      },
    ];
  },
};
