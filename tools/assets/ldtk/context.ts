/** What the levels of one project share while they are read. */
import type { EntityDef, LayerDef } from './format.ts';
import type { Spend } from '../files/limits.ts';
import type { Sprites } from './sprites.ts';

export interface Context {
  layerDef(uid: number): LayerDef;
  entityDef(uid: number): EntityDef;
  /** By a level's iid. */
  mapKeys: Map<unknown, string>;
  defaultGridSize: number;
  sprites: Sprites;
  spend: Spend;
}

/** Looks definitions up by their uid. */
export function byUid<T extends { uid: number }>(what: string, all: T[]): (uid: number) => T {
  const found = new Map(all.map((def) => [def.uid, def]));
  return (uid) => {
    const def = found.get(uid);
    if (!def) throw new Error(`the project defines no ${what} with the uid ${uid}`);
    return def;
  };
}
