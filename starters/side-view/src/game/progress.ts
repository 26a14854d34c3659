import type { Context, MapKey, MapObject, Point, Slot } from '../engine';

export interface Progress {
  name: string;
  /** Where Pip wakes: at the last postbox, or else at the room's Start. */
  room: MapKey;
  postbox: Point | null;
  /** The ids of map objects that must not come back, such as shells and opened doors. */
  gone: MapObject['id'][];
  bag: { shell: number; feather: number; key: number };
  delivered: boolean;
}

function newProgress(): Progress {
  const bag = { shell: 0, feather: 0, key: 0 };
  return { name: '', room: 'world#Harbour', postbox: null, gone: [], bag, delivered: false };
}

/** What a save holds, in a line. */
export function describe({ name, bag, delivered }: Progress): string {
  const shells = bag.shell === 1 ? '1 shell' : `${bag.shell} shells`;
  return `${name}, ${shells}${delivered ? ', letter delivered' : ''}`;
}

export const slot: Slot<Progress> = {
  name: 'progress',
  version: 1,
  defaults: newProgress(),
  describe,
};

/** Each room is a scene, so what outlives a room is shared. */
export function progressOf(ctx: Context): Progress {
  return ctx.shared('progress', newProgress);
}

export function save(ctx: Context): void {
  ctx.saves.write(slot, progressOf(ctx));
}

export function startNewGame(ctx: Context, name: string): void {
  ctx.setShared('progress', { ...newProgress(), name });
  save(ctx);
}

export function loadGame(ctx: Context): void {
  ctx.setShared('progress', ctx.saves.read(slot));
}
