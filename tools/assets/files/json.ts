/** Parses the JSON of any asset, and says where it is wrong. */
import { messageOf } from '../../../src/engine/base/errors.ts';

/** Far above real files, and far below what would overflow the stack of whatever reads them next. */
const MAX_DEPTH = 500;

function checkDepth(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw new Error(`it is over the limit of ${MAX_DEPTH} levels of JSON`);
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    checkDepth(item, depth + 1);
  }
}

export function parseJson(text: string): unknown {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    const position = /position (\d+)/.exec(messageOf(cause))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new Error(`its JSON is cut short or damaged${where} (${messageOf(cause)})`, { cause });
  }
  checkDepth(json, 1);
  return json;
}
