/** itch.io's rules for an HTML5 upload (https://itch.io/docs/creators/html5). */
import { posix } from 'node:path';

const MAX_FILES = 1000;
const MAX_PATH = 240;
const MAX_FILE_BYTES = 200e6;
const MAX_BYTES = 500e6;

/** What would be fetched: tags' sources, CSS urls, and the addresses given to fetch and import. */
const REFERENCES: [RegExp, RegExp][] = [
  [
    /\.html?$/,
    /<(?:script|link|img|audio|video|source|iframe)\b[^>]*?\s(?:src|href)=["']([^"']+)/gi,
  ],
  [/\.(css|html?)$/, /url\(\s*["']?([^"')]+)/g],
  [/\.js$/, /\b(?:fetch|import)\(\s*["'`]((?:\/|http:)[^"'`]*)/g],
];

function referenceProblem(
  from: string,
  url: string,
  files: Map<string, Uint8Array>,
): string | undefined {
  if (/^http:/i.test(url)) return 'only HTTPS is allowed';
  if (/^([a-z]+:|\/\/|#)/i.test(url)) return;
  if (url.startsWith('/')) return 'the game sits in a subfolder, so the path must be relative';
  const path = posix.join(posix.dirname(from), decodeURI(url.replace(/[?#].*/, '')));
  return files.has(path) ? undefined : 'there is no such file (letter case counts)';
}

/** Each rule that these files, by path, would break. */
export function itchProblems(files: Map<string, Uint8Array>): string[] {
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
    for (const [type, reference] of REFERENCES) {
      if (!type.test(path)) continue;
      for (const [, url] of new TextDecoder().decode(content).matchAll(reference)) {
        const problem = referenceProblem(path, url, files);
        if (problem) report(`it refers to "${url}", but ${problem}`);
      }
    }
  }
  if (bytes > MAX_BYTES) problems.push('The files are over 500 MB in all.');
  return problems;
}
