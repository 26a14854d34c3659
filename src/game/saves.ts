/** What the game keeps between visits. Volumes, comfort and key bindings are kept by the engine. */
import type { Context, ScaleMode, Slot } from '../engine';
import { clock, LEVELS } from './levels';

export interface Settings {
  scale: ScaleMode;
  crt: boolean;
}

/** The engine keeps these two now, but a player's save may still have them. */
interface Earlier {
  shake?: boolean;
  flash?: boolean;
}

const chosen: Slot<Partial<Settings> & Earlier> = { name: 'settings', version: 1, defaults: {} };

export function readSettings(ctx: Context): Settings {
  return { scale: 'auto', crt: false, ...ctx.saves.read(chosen) };
}

export function changeSettings(ctx: Context, changes: Partial<Settings>): void {
  ctx.saves.write(chosen, { ...ctx.saves.read(chosen), ...changes });
}

export function handOverComfort(ctx: Context): void {
  const { shake, flash, ...rest } = ctx.saves.read(chosen);
  if (shake === undefined && flash === undefined) return;
  ctx.screen.setComfort({ shake, flashes: flash, ...ctx.screen.comfort });
  ctx.saves.write(chosen, rest);
}

/** `best` holds each level's best time in ticks, up to the furthest that has been finished. */
export const progress: Slot<{ best: (number | null)[] }> = {
  name: 'progress',
  version: 1,
  defaults: { best: [] },
  describe: ({ best }) =>
    `${best.length}/${LEVELS.length} ${best.map((ticks) => (ticks ? clock(ticks) : '-')).join(' ')}`,
};

export function saveWin(ctx: Context, level: number, ticks: number): void {
  const { best } = ctx.saves.read(progress);
  while (best.length < level) best.push(null);
  best[level] = Math.min(best[level] ?? ticks, ticks);
  ctx.saves.write(progress, { best });
}
