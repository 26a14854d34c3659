/** What the game keeps between visits. Volumes and key bindings are kept by the engine. */
import type { Context, ScaleMode, Slot } from '../engine';
import { clock, LEVELS } from './levels';

export interface Settings {
  scale: ScaleMode;
  crt: boolean;
  shake: boolean;
  flash: boolean;
}

/** Holds only what the player has chosen, so that the rest can follow their system's wishes. */
const chosen: Slot<Partial<Settings>> = { name: 'settings', version: 1, defaults: {} };

export function readSettings(ctx: Context): Settings {
  const lively = !ctx.screen.reducedMotion;
  return { scale: 'auto', crt: false, shake: lively, flash: lively, ...ctx.saves.read(chosen) };
}

export function changeSettings(ctx: Context, changes: Partial<Settings>): void {
  ctx.saves.write(chosen, { ...ctx.saves.read(chosen), ...changes });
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
