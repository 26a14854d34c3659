// Says which lines of the game have run, by V8's own counters.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { SourceMap } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ file: string, from: number, to: number, size: number }} Part Lines that never ran, from 1. */

const OF_GAME = /^src\/(?!engine\/|game\/playtest\.).*\.m?[jt]s$/;
const MAX_PARTS = 8;

/**
 * For each line of a file that has code, whether any of that has run.
 * @type {(source: string, functions: import('node:inspector').Profiler.FunctionCoverage[]) => Map<number, boolean>}
 */
function linesOf(source, functions) {
  const [, encoded] = /sourceMappingURL=data:[^,]*,(\S+)/.exec(source) ?? [];
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  const ran = new Uint8Array(source.length);
  const ranges = functions.flatMap((one) => one.ranges);
  // The innermost range decides.
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  for (const { count, startOffset, endOffset } of ranges)
    ran.fill(Math.min(1, count), startOffset, endOffset);
  const lines = new Map();
  let start = 0;
  source.split('\n').forEach((text, row) => {
    for (const { index } of text.startsWith('//')
      ? []
      : text
          .replace(/\belse\b|\/\*.*|^\s*(\*|\/\/).*/g, (word) => ' '.repeat(word.length))
          .matchAll(/\w+/g)) {
      const entry = map.findEntry(row, index);
      if (!('originalLine' in entry) || entry.generatedLine !== row) continue;
      const line = entry.originalLine + 1;
      lines.set(line, lines.get(line) || ran[start + index] === 1);
    }
    start += text.length + 1;
  });
  return lines;
}

/** @type {(file: string, lines: Map<number, boolean>) => Part[]} */
function unrunParts(file, lines) {
  /** @type {Part[]} */
  const parts = [];
  let isOpen = false;
  for (const [line, hasRun] of [...lines].sort(([a], [b]) => a - b)) {
    if (!hasRun && !isOpen) parts.push({ file, from: line, to: line, size: 0 });
    if (!hasRun)
      Object.assign(parts[parts.length - 1], { to: line, size: parts[parts.length - 1].size + 1 });
    isOpen = !hasRun;
  }
  return parts;
}

/** @type {(part: Part) => string} */
function describe({ file, from, to, size }) {
  const first = readFileSync(file, 'utf8').split('\n')[from - 1].trim().slice(0, 60);
  return `  ${file}:${from}${to > from ? `-${to}` : ''} (${size} ${size > 1 ? 'lines' : 'line'})  ${first}`;
}

/** Call before the game loads. Returns a function that gives the report. */
export async function startCoverage() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { detailed: true });
  return async () => {
    const { result } = await session.post('Profiler.takePreciseCoverage');
    await session.post('Debugger.enable');
    /** @type {Part[]} */
    const parts = [];
    let total = 0;
    for (const { url, scriptId, functions } of result) {
      const file = relative('.', url.startsWith('file:') ? fileURLToPath(url) : url).replaceAll(
        '\\',
        '/',
      );
      if (!OF_GAME.test(file)) continue;
      const { scriptSource } = await session.post('Debugger.getScriptSource', { scriptId });
      const lines = linesOf(scriptSource, functions);
      total += lines.size;
      parts.push(...unrunParts(file, lines));
    }
    session.disconnect();
    const unrun = parts.reduce((sum, { size }) => sum + size, 0);
    const share = `It ran ${Math.floor((100 * (total - unrun)) / total)}% of the game's code: ${total - unrun} of ${total} lines.`;
    const largest = parts.sort((a, b) => b.size - a.size).slice(0, MAX_PARTS);
    return [
      unrun > 0 ? `${share} The largest parts that it never ran:` : share,
      ...largest.map(describe),
    ].join('\n');
  };
}
