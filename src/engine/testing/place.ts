/** The file and line of the game's own code that threw. */
export function placeOf(error: unknown): string | undefined {
  const { stack, loc, id } = Object(error);
  // A file that does not compile says so itself.
  if (loc?.line) return `${loc.file ?? id}:${loc.line}`;
  const line = String(stack)
    .split('\n')
    .find(
      (one) => /^\s+at .*\.[jt]s:\d/.test(one) && !/src.engine|node_modules|file:|http:/.test(one),
    );
  return line && /^\s+at (?:async )?(?:.*? \()?(.+:\d+):\d+\)?$/.exec(line)?.[1];
}
