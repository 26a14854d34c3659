import { messageOf } from '../../../src/engine/base/errors.ts';
import { AssetError } from '../files/source.ts';

/** Runs `work`, and says in which level, layer or field it failed. */
export function within<T>(what: string, name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof AssetError) throw error;
    throw new Error(`${what} "${name}": ${messageOf(error)}`, { cause: error });
  }
}
