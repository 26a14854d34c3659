/** Each portal's script, and those of its rules that a build can be checked against. */
import { fitOptions, hasNoBars, type FitOptions } from '../../src/engine/core/fit.ts';
import { referenceProblems, type Files } from './references.ts';

export interface Portal {
  title: string;
  script: string;
  /** In bytes: of what loads without being asked for, of one file, and of all. */
  limits: { first?: number; file?: number; total?: number; files?: number };
  /** A size past which it only frowns. */
  advised: number;
  allowsOtherHosts?: boolean;
  forbidsBars?: boolean;
  fileNames?: RegExp;
  /** What no build can check. */
  advice: string;
}

const MIB = 1024 * 1024;

export const PORTALS: Record<string, Portal> = {
  poki: {
    title: 'Poki',
    script: 'https://game-cdn.poki.com/scripts/v2/poki-sdk.js',
    limits: {},
    advised: 8e6,
    forbidsBars: true,
    advice: 'There the picture fills the frame. See that with: npm start -- --mode poki',
  },
  crazygames: {
    title: 'CrazyGames',
    script: 'https://sdk.crazygames.com/crazygames-sdk-v3.js',
    limits: { first: 50e6, total: 250e6, files: 1500 },
    advised: 20e6,
    allowsOtherHosts: true,
    advice: "Switch on the data module as you upload it, or saves stay in the player's browser.",
  },
  youtube: {
    title: 'YouTube',
    script: 'https://www.youtube.com/game_api/v1',
    limits: { first: 30 * MIB, file: 30 * MIB, total: 250 * MIB, files: 8000 },
    advised: 15 * MIB,
    fileNames: /^[\w./-]+$/,
    advice:
      "All must work by mouse and by touch, and a game that rumbles needs the options screen's switch.",
  },
};

const bytesOf = (files: Iterable<Uint8Array>): number =>
  [...files].reduce((sum, { length }) => sum + length, 0);
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const MAKE_LAZY = 'List folders under "lazy" in src/game/config.ts.';
const LEAVE_OUT = 'Take files out of public/, or list them under "ignore" in src/game/config.ts.';

/** The rules that a build breaks, and the advice that it does not follow. `lazy` has the paths that load later. */
export function checkPortal(
  portal: Portal,
  files: Files,
  lazy: Set<string>,
): { problems: string[]; warnings: string[] } {
  const {
    first = Infinity,
    file = Infinity,
    total = Infinity,
    files: count = Infinity,
  } = portal.limits;
  const problems = referenceProblems(
    files,
    (url) => url === portal.script || Boolean(portal.allowsOtherHosts),
  );
  const atFirst = bytesOf(
    [...files].flatMap(([path, content]) => (lazy.has(path) ? [] : [content])),
  );
  const inAll = bytesOf(files.values());
  const firstOver = (limit: number, what: string): string =>
    `The first download is ${megabytes(atFirst)}; ${what} is ${megabytes(limit)}. ${MAKE_LAZY}`;
  if (atFirst > first) problems.push(firstOver(first, 'the limit'));
  if (inAll > total) {
    problems.push(
      `The files are ${megabytes(inAll)} in all; the limit is ${megabytes(total)}. ${LEAVE_OUT}`,
    );
  }
  if (files.size > count) {
    problems.push(`There are ${files.size} files; the limit is ${count}. ${LEAVE_OUT}`);
  }
  for (const [path, { length }] of files) {
    if (length > file) {
      problems.push(
        `${path}: it is ${megabytes(length)}; the limit for a file is ${megabytes(file)}. Shorten or split it.`,
      );
    }
    if (portal.fileNames?.test(path) === false) {
      problems.push(
        `${path}: a name may have only letters, digits, "_", "-" and ".". Rename it in public/.`,
      );
    }
  }
  return {
    problems,
    warnings: atFirst > portal.advised ? [firstOver(portal.advised, 'the advised size')] : [],
  };
}

/** A game that states no `scale` leaves it to the engine, which then expands. */
export function barProblems(size: Partial<FitOptions>): string[] {
  if (size.scale === undefined || hasNoBars(fitOptions(size))) return [];
  return [
    `The picture must cover a 16:9 frame, and scale: '${size.scale}' leaves bars. In the definition, write scale: 'expand', or leave it out.`,
  ];
}
