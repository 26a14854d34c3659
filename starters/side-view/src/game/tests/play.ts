// What the tests share: keys, fingers, and games that are under way.
import type { MapKey, Point } from '../../engine';
import { headless, type HeadlessGame } from '../../engine/testing';
import { game } from '../game';
import { slot, type Progress } from '../progress';
import type { Level, Thumbs } from './route';

export type Run = HeadlessGame<Level>;

export function hold(run: Run, action: Parameters<Run['press']>[0], ticks = 1): void {
  run.press(action);
  run.step(ticks);
  run.release(action);
  run.step();
}

/** Holds the touch controls. Each is named after its action, and the stick's four are analog. */
export function touch(run: Run, { x = 0, y = 0, jump, talk }: Thumbs, ticks = 1): void {
  const values = { left: -x, right: x, up: -y, down: y, jump: jump ? 1 : 0, talk: talk ? 1 : 0 };
  const held = Object.entries(values).map(([action, value]) => [`:${action}`, Math.max(0, value)]);
  run.set({ lastDevice: 'touch', held: { touch: Object.fromEntries(held) } });
  run.step(ticks);
}

export function tap(run: Run, x: number, y: number): void {
  for (const down of [true, false]) {
    const pointer = { id: 1, x, y, down, inside: true };
    run.set({ lastDevice: 'touch', pointer, pointers: [pointer] });
    run.step();
  }
}

export async function newGame(saves = new Map<string, string>()): Promise<Run> {
  const run = await headless<Level>(game, saves);
  hold(run, 'uiConfirm');
  run.type('Ada', { key: 'Enter' });
  run.step(60);
  return run;
}

export async function continueGame(saves: Map<string, string>): Promise<Run> {
  const run = await headless<Level>(game, saves);
  hold(run, 'uiConfirm');
  run.step(60);
  return run;
}

/** The storage of a player who has saved this. */
export async function savesOf(data: object): Promise<Map<string, string>> {
  const saves = new Map<string, string>();
  const write = (ctx) => ({ update: () => ctx.saves.write(slot, data), draw() {} });
  (await headless({ ...game, scenes: { write } }, saves)).step();
  return saves;
}

/** Continues a game with Pip's feet at a point. */
export async function startAt(room: MapKey, feet: Point, more?: Partial<Progress>): Promise<Run> {
  return continueGame(
    await savesOf({ ...slot.defaults, name: 'Ada', room, postbox: feet, ...more }),
  );
}
