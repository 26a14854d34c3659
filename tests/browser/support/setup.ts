// Runs once before the browser tests: finds a browser, builds the lab and serves it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from '../../support/chromium.ts';
import { writeFiles } from '../../support/files.ts';
import { labAssets } from './lab-assets.ts';
import { buildGame, serve } from '../../support/site.ts';

export default async function setup({ provide }) {
  provide('chromium', findChromium());
  const sites = mkdtempSync(join(tmpdir(), 'pixelfit-sites-'));
  const labPublic = writeFiles(join(sites, 'public'), labAssets());
  await buildGame(join(import.meta.dirname, '../lab'), labPublic, join(sites, 'lab'), {
    lazy: ['later'],
  });
  const { port, close } = await serve(sites);
  provide('sites', sites);
  provide('port', port);
  return () => {
    close();
    rmSync(sites, { recursive: true, force: true });
  };
}
