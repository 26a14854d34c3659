/** itch.io's rules for an HTML5 upload (https://itch.io/docs/creators/html5). */
import { referenceProblems, type Files } from './references.ts';

const MAX_FILES = 1000;
const MAX_PATH = 240;
const MAX_FILE_BYTES = 200e6;
const MAX_BYTES = 500e6;

/** Each rule that these files, by path, would break. */
export function itchProblems(files: Files): string[] {
  const problems: string[] = [];
  let bytes = 0;
  if (!files.has('index.html')) problems.push('There is no index.html at the root.');
  if (files.size > MAX_FILES) {
    problems.push(`There are ${files.size} files; the limit is ${MAX_FILES}.`);
  }
  for (const [path, content] of files) {
    const report = (problem: string): number => problems.push(`${path}: ${problem}.`);
    bytes += content.length;
    if (path.length > MAX_PATH) report(`the path is over ${MAX_PATH} characters`);
    if (content.length > MAX_FILE_BYTES) report('it is over 200 MB');
    if (/\.\.|__MACOSX\/|\.git\//.test(path)) {
      report('itch.io skips paths with "..", "__MACOSX/" or ".git/"');
    }
    if (path.endsWith('.br') || (content[0] === 0x1f && content[1] === 0x8b)) {
      report('itch.io would serve it decompressed; ship it uncompressed');
    }
  }
  if (bytes > MAX_BYTES) problems.push('The files are over 500 MB in all.');
  return [...problems, ...referenceProblems(files, () => true)];
}
