import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { typeErrors } from '../support/type-errors.ts';

const ROOT = join(import.meta.dirname, '../..');

test("with the sample's declaration, each wrong name fails in tsc, and no right one", () => {
  const declarations = ['src', 'src/engine'].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith('.d.ts'))
      .map((name) => join(folder, name)),
  );
  const files = ['tests/project/typed-names.ts', 'src/game/game.ts', ...declarations];
  expect(
    typeErrors(
      files.map((file) => join(ROOT, file)),
      { skipLibCheck: true },
    ),
  ).toEqual([]);
});

test('a list of scenes can be gone to, if none of them needs parameters', () => {
  expect(
    typeErrors([join(ROOT, 'tests/project/optional-params.ts')], { skipLibCheck: true }),
  ).toEqual([]);
});
