/**
 * The kit's objects are plain data, and some of their fields are only the kit's own business. Those
 * stay out of checksums, so that you can rename or change them and your replays still match.
 *
 *     declarePrivate<FollowCamera>({ having: ['x', 'y'], fields: ['axes', 'shaking', 'seed'] });
 */

/** An object is of this kind if it has all of `having` and `fields`. */
export interface PrivateFields<Kind = Record<string, unknown>> {
  having: (keyof Kind & string)[];
  fields: (keyof Kind & string)[];
  /** What a game can see of them, if no other field shows that. */
  summary?(object: Kind): unknown;
}

const kinds: PrivateFields[] = [];

/** @__NO_SIDE_EFFECTS__ A build takes no checksums, and so leaves these calls out. */
export function declarePrivate<Kind>(kind: PrivateFields<Kind>): void {
  kinds.push(kind as PrivateFields);
}

export function privateFieldsOf(object: object): PrivateFields[] {
  return kinds.filter(
    ({ having, fields }) =>
      fields[0] in object && [...having, ...fields].every((key) => key in object),
  );
}
