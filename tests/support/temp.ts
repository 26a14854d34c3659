import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles } from './files.ts';

/** A folder of files that is removed when the test ends. */
export function tempFolder(files = {}, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'pixelfit-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}
