import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { itchProblems } from '../../tools/hosts/itch.ts';

const check = (files) =>
  itchProblems(
    new Map(
      Object.entries(files).map(([path, body]) => [
        path,
        typeof body === 'string' ? Buffer.from(body) : body,
      ]),
    ),
  );
const sound = { 'index.html': '<script src="./a.js?v=1"></script>', 'a.js': '' };
const huge = new Uint8Array(200e6 + 1);

test('a sound build passes', () => expect(check(sound)).toEqual([]));

test.each([
  ['no index', { 'game/index.html': '' }, /no index.html/],
  ['an absolute path', { ...sound, 'index.html': '<script src="/a.js">' }, /must be relative/],
  ['an absolute fetch', { ...sound, 'a.js': 'fetch("/level.json")' }, /must be relative/],
  ['wrong case', { ...sound, 'index.html': '<img alt="" src="A.js">' }, /letter case/],
  ['plain HTTP', { ...sound, 'a.css': 'a{background:url(http://example.com/a.png)}' }, /HTTPS/],
  ['two dots', { ...sound, 'a..png': '' }, /skips/],
  ['a long path', { ...sound, ['a'.repeat(241)]: '' }, /over 240/],
  ['gzip', { ...sound, 'a.bin': Uint8Array.of(0x1f, 0x8b) }, /decompressed/],
  ['many files', { ...sound, ...Array(999).fill('') }, /1001 files/],
  ['a large file', { ...sound, a: huge }, /200 MB/],
  [
    'a large whole',
    { ...sound, a: huge.subarray(1), b: huge.subarray(1), c: huge.subarray(1) },
    /500 MB/,
  ],
])('%s is reported', (_, files, problem) => {
  expect(check(files)).toEqual([expect.stringMatching(problem)]);
});

test('the Pages workflow publishes dot-files', () => {
  expect(readFileSync('.github/workflows/pages.yml', 'utf8')).toMatch(
    /upload-pages-artifact@v5[^-]*\.well-known[^]*include-hidden-files: true/,
  );
});
