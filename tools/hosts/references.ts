/** Finds what a build refers to, but could not fetch from a host's subfolder. */
import { posix } from 'node:path';

/** A build, by path. */
export type Files = Map<string, Uint8Array>;

/** What would be fetched: tags' sources, CSS urls, and the addresses given to fetch and import. */
const REFERENCES: [RegExp, RegExp][] = [
  [
    /\.html?$/,
    /<(?:script|link|img|audio|video|source|iframe)\b[^>]*?\s(?:src|href)=["']([^"']+)/gi,
  ],
  [/\.(css|html?)$/, /url\(\s*["']?([^"')]+)/g],
  [/\.js$/, /\b(?:fetch|import)\(\s*["'`]((?:\/|https?:)[^"'`]*)/g],
];

function referenceProblem(
  from: string,
  url: string,
  files: Files,
  mayLeave: (url: string) => boolean,
): string | undefined {
  if (/^http:/i.test(url)) return 'only HTTPS is allowed';
  if (/^(https:|\/\/)/i.test(url) && !mayLeave(url)) {
    return 'no other host may be asked; put that file in public/, or take the call out';
  }
  if (/^([a-z]+:|\/\/|#)/i.test(url)) return;
  if (url.startsWith('/')) return 'the game sits in a subfolder, so the path must be relative';
  const path = posix.join(posix.dirname(from), decodeURI(url.replace(/[?#].*/, '')));
  return files.has(path) ? undefined : 'there is no such file (letter case counts)';
}

/** `mayLeave` says whether an address on another host is allowed. */
export function referenceProblems(files: Files, mayLeave: (url: string) => boolean): string[] {
  return [...files].flatMap(([path, content]) =>
    REFERENCES.filter(([type]) => type.test(path))
      .flatMap(([, reference]) => [...new TextDecoder().decode(content).matchAll(reference)])
      .flatMap(([, url]) => {
        const problem = referenceProblem(path, url, files, mayLeave);
        return problem ? `${path}: it refers to "${url}", but ${problem}.` : [];
      }),
  );
}
