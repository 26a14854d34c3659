import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { join } from 'node:path';
import { ENGINES } from './engines.js';
import { ROOT } from './paths.js';

/** What the figures were measured on. */
export async function describeMachine({ open, options }) {
  const load = loadavg()[0].toFixed(1);
  const page = await open();
  const renderer = await page.evaluate(() => {
    const gl = globalThis.document.createElement('canvas').getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  const browser = page.context().browser().version();
  await page.context().close();
  const versions = options.engines.map((engine) => {
    const { title, manifest } = ENGINES[engine];
    return `${title} ${JSON.parse(readFileSync(join(ROOT, manifest), 'utf8')).version}`;
  });
  return {
    Command: ['npm run bench --', ...process.argv.slice(2)].join(' ').replace(/ --$/, ''),
    Hardware: `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB; load ${load} at the start`,
    Browser: `Chromium ${browser} on ${process.platform}`,
    Renderer: renderer,
    Engines: versions.join(', '),
  };
}
