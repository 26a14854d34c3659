/** These commands of an output, all by default, made to do nothing unless `isOpen`. */
export function onlyWhen<Output extends object, Name extends keyof Output = keyof Output>(
  isOpen: () => boolean,
  output: Output,
  names = Object.keys(output) as Name[],
): Pick<Output, Name> {
  const gated = names.map((name) => [
    name,
    (...args: unknown[]) => {
      if (isOpen()) Reflect.apply(output[name] as () => void, output, args);
    },
  ]);
  return Object.fromEntries(gated);
}
