/**
 * Errors that name what is wrong and what would be right.
 *
 *     throw unknownName('sprite', key, sprites.keys(), 'Sprites are the images in public/assets.');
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

/** Throws unless `valid`, naming the option, what it must be and what it was. */
export function checkOption(valid: boolean, name: string, wanted: string, value: unknown): void {
  if (valid) return;
  const shown = typeof value === 'number' ? value : JSON.stringify(value);
  throw new Error(`The option "${name}" must be ${wanted}, not ${shown}.`);
}

/** Throws unless `value` is a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  const valid = Number.isInteger(value) && value >= min && value <= max;
  checkOption(valid, name, `a whole number from ${min} to ${max}`, value);
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
