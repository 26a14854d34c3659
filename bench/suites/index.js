/** Every suite, as `{ name, about?, table?, run(tools, results) }`: those here, then own/*.js. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BENCH } from '../harness/paths.js';
import delivery from './delivery.js';
import exactness from './exactness.js';
import { frameSuite } from './frames.js';
import { SCENES } from './scenes.js';
import startup from './startup.js';

export async function findSuites() {
  const folder = join(BENCH, 'own');
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /\.js$/.test(file)) : [];
  const own = await Promise.all(files.map((file) => import(pathToFileURL(join(folder, file)))));
  return [
    ...SCENES.map(frameSuite),
    delivery,
    startup,
    exactness,
    // A file with no such export is a helper.
    ...own.map((module) => module.default).filter((suite) => suite?.run),
  ];
}
