/**
 * Runs a game under Node, with its real scenes and asset data but no page and no GPU.
 *
 *     const game = await headless({ ...definition, seed: 1 });
 *     game.press('right');
 *     game.step(60);
 *     expect(game.state.hero.x).toBe(360);
 */
import fontAssets from 'virtual:font';
import { directControl, isControl, type Device } from '../core/controls';
import { checkDefinition, type Definition } from '../core/definition';
import { unknownName } from '../core/errors';
import { fitOptions } from '../core/fit';
import { quietOutside, type Changes, type Host } from '../core/host';
import { createInputQueue } from '../core/input-queue';
import { Library } from '../core/library';
import type { Pack } from '../core/pack';
import { memoryStore, SaveStore } from '../core/save-store';
import { Simulation } from '../core/simulation';
import { contains } from '../math/geometry';
import { DisplayList } from '../render/display-list';
import { createPainter } from '../render/painter';

/** A game that moves only when it is stepped. */
export interface HeadlessGame<State = unknown> {
  /** Ticks finished since the start. */
  readonly tick: number;
  /** The state of the top scene. */
  readonly state: State;
  /** The name of the top scene. */
  readonly scene: string;
  /** The key of each effect played so far. */
  readonly sounds: readonly string[];
  /** The music that is wanted. */
  readonly music: string | null;
  /** What screen readers were last told. */
  readonly announced: string;
  /** Holds an action, or a control such as `'KeyX'`, from the next tick on. */
  press(action: string, device?: Device): void;
  release(action: string, device?: Device): void;
  /** Moves the pointer, in native pixels, and holds or releases it. */
  point(x: number, y: number, down?: boolean): void;
  /** Changes what the world is like from the next tick on, such as `width` or `focused`. */
  set(changes: Changes): void;
  step(ticks?: number): void;
  /** Runs `draw` with nothing to show it on, which finds its errors. */
  draw(): void;
}

/**
 * Starts a game under Node. With no `seed` it uses 1, so a test always goes the same way.
 * Give two runs the same `storage` to carry saves from one to the other.
 */
export async function headless<State = unknown>(
  definition: Definition,
  storage = new Map<string, string>(),
): Promise<HeadlessGame<State>> {
  checkDefinition(definition);
  const { assets = {} } = definition;
  const library = new Library(Object.keys(assets));
  function add(pack: string | Pack | undefined): void {
    if (typeof pack === 'string') throw new Error("headless() needs Vitest's node environment.");
    if (pack) library.add(pack);
  }
  add(fontAssets['']);
  add(assets['']);
  const loaded: Record<string, number> = {};
  const queue = createInputQueue();
  const sounds: string[] = [];
  let music: string | null = null;
  let announced = '';
  const store = new SaveStore(definition.id, memoryStore(storage));
  const host: Host = {
    library,
    audio: { play: (key) => sounds.push(key), music: (key) => (music = key), mix() {} },
    saves: {
      read: (slot) => store.read(slot),
      write: (slot, json) => store.write(slot, json),
      exportFile() {},
      importFile() {},
    },
    screen: { setMode() {}, setFullscreen() {}, announce: (text) => (announced = text) },
    rumble() {},
    load(group) {
      if (loaded[group]) return;
      add(assets[group]);
      loaded[group] = 1;
      queue.set({ loaded: { ...loaded } });
    },
    poll: () => queue.take(),
  };
  const { width, height } = fitOptions(definition);
  const outside = quietOutside(width, height);
  const simulation = new Simulation(definition, host, outside, definition.seed ?? 1);
  simulation.start();
  const painter = createPainter(library);
  const list = new DisplayList();

  function hold(action: string, value: number, device: Device = 'keyboard'): void {
    const known = Object.keys(definition.actions ?? {});
    if (!known.includes(action) && !isControl(action)) throw unknownName('action', action, known);
    queue.control(device, known.includes(action) ? directControl(action) : action, value);
  }

  return {
    get tick() {
      return simulation.tick;
    },
    get state() {
      return simulation.state as State;
    },
    get scene() {
      return simulation.stack.at(-1)!.name;
    },
    get music() {
      return music;
    },
    sounds,
    get announced() {
      return announced;
    },
    press: (action, device) => hold(action, 1, device),
    release: (action, device) => hold(action, 0, device),
    point(x, y, down = false) {
      const inside = contains(
        { x: 0, y: 0, width: outside.width, height: outside.height },
        { x, y },
      );
      queue.pointer({ id: 1, x: Math.floor(x), y: Math.floor(y), down, inside });
      queue.control('keyboard', 'MouseLeft', +down);
    },
    set: (changes) => queue.set(changes),
    step(ticks = 1) {
      for (let tick = 0; tick < ticks; tick++) simulation.step();
    },
    draw() {
      list.reset(outside.width, outside.height, false);
      painter.paint(list, simulation.stack);
    },
  };
}
