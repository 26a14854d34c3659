/**
 * Errors that name what is wrong and what would be right.
 *
 *     throw unknownName('sprite', key, sprites.keys(), HINTS.sprite);
 */
import leven from 'leven';

/** An error for a misspelt name, which suggests the nearest known one. */
export function unknownName(
  kind: string,
  name: unknown,
  known: Iterable<string>,
  hint = '',
): Error {
  const typed = String(name).toLowerCase();
  let nearest = '';
  let fewestEdits = Math.max(3, typed.length / 2);
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    // A missing folder or prefix ("a" for "KeyA"), or a file extension too many, is one slip.
    const slip = lower.endsWith(typed) || typed.startsWith(`${lower}.`);
    const edits = slip && lower !== typed ? 0.5 : leven(typed, lower);
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  const suggestion = nearest && ` Did you mean "${nearest}"?`;
  return new Error(`Unknown ${kind} "${String(name)}".${suggestion} ${hint}`.trim());
}

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  const kind: string = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  return kind === 'Object' ? `{ ${Object.keys(value).slice(0, 8).join(', ')} }` : `a ${kind}`;
}

/** An error for an argument or option, which says what it must be and what it was. */
export function wrongValue(name: string, wanted: string, value: unknown): Error {
  return new Error(`"${name}" must be ${wanted}, not ${describe(value)}.`);
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
