/**
 * Makes up moves. Pressing at random on each tick goes nowhere, so each outing has a style of its own:
 * some of the actions, each held and left alone for its own typical time.
 */
import type { Point } from '../../base/geometry';
import type { Random } from '../../base/random';
import type { Simulation } from '../../core/simulation';
import type { Typed } from '../../input/state';
import type { Move, Rig } from './rig';

/** In ticks. */
const MOVE_TICKS = [1, 2, 4, 8, 8, 8];
const POINTER_SPANS = [Infinity, Infinity, 4, 30];
const DOWN_SPANS = [3, 10, 20, 20, 60, 300];
const UP_SPANS = [2, 2, 6, 15, 15, 80];
const TYPED: Typed[][] = [
  ['Ada'],
  ['7'],
  [' '],
  ['<é 猫😀"\\'],
  ['W'.repeat(40)],
  [{ key: 'Backspace' }],
  [{ key: 'Escape' }],
  ['Ada', { key: 'Enter' }],
  [{ key: 'Enter' }],
];

/** What a scene does with an action. */
interface Use {
  presses: number;
  /** How many of them have opened another scene, as a pause button's do. */
  detours: number;
}

/** For each action, how long it stays down and up; or nothing, if it is left alone. */
type Spans = Map<Use, { down: number; up: number } | undefined>;

interface Style {
  spans: Spans;
  /** Whether only one action is held at a time, as suits a menu or a maze. */
  isOneByOne: boolean;
  /** The ticks between a pointer's presses and releases. */
  pointerSpan: number;
}

const MAX_FAVOURITES = 20;
const MAX_WAIT = 240;

function isOpposite(action: string, other: string): boolean {
  const axisOf = (name: string): string =>
    name.toLowerCase().replace('left', 'right').replace('up', 'down');
  return action !== other && axisOf(action) === axisOf(other);
}

export class Player {
  private readonly uses = new Map<string, Map<string, Use>>();
  /** The latest styles that have found something. */
  private favourites: Style[] = [];
  private style!: Style;
  private last: Move = { ticks: 0, actions: [] };
  private pressed: Use[] = [];
  private depth = 0;
  private waiting = 0;

  constructor(private readonly random: Random) {}

  /** Starts an outing. `last` is the move that led here, which may be half of a jump. Returns for how long it will first stand still. */
  begin(last: Move | undefined): number {
    const { random } = this;
    const { favourites } = this;
    const model =
      favourites.length > 0 && random.chance(0.65) ? random.pick(favourites) : undefined;
    this.style = {
      spans: new Map([...(model?.spans ?? [])].filter(() => random.chance(0.85))),
      isOneByOne: model?.isOneByOne ?? random.chance(0.25),
      pointerSpan: model?.pointerSpan ?? random.pick(POINTER_SPANS),
    };
    this.last = last ?? { ticks: 0, actions: [] };
    this.pressed = [];
    // The shortest way to a ledge always finds the lift in the same place.
    this.waiting = random.chance(0.2) ? random.int(0, MAX_WAIT) : 0;
    return this.waiting;
  }

  /** Call when the outing has found new ground. Others will be like it. */
  reward(): void {
    if (!this.favourites.includes(this.style)) {
      this.favourites = [this.style, ...this.favourites.slice(0, MAX_FAVOURITES)];
    }
  }

  next(rig: Rig, things: readonly Point[]): Move {
    const { simulation } = rig;
    const { random, last } = this;
    if (this.waiting > 0) {
      this.waiting -= 12;
      return { ticks: 12, actions: [] };
    }
    const ticks = random.pick(MOVE_TICKS);
    if (simulation.stack.length > this.depth) for (const use of this.pressed) use.detours++;
    this.depth = simulation.stack.length;
    const uses = this.usesOf(rig);
    const wanted = random
      .shuffle([...uses])
      .filter(([action, use]) => this.holds(use, last.actions.includes(action), ticks));
    // Left with right is nothing, so the one that comes first in this style wins.
    const order = [...this.style.spans.keys()];
    const held = wanted.filter(
      ([action, use]) =>
        !wanted.some(
          ([other, rival]) =>
            isOpposite(action, other) && order.indexOf(rival) < order.indexOf(use),
        ),
    );
    const fresh = held.filter(([action]) => !last.actions.includes(action));
    const chosen =
      this.style.isOneByOne && held.length > 0
        ? [random.pick(fresh.length > 0 ? fresh : held)]
        : held;
    this.pressed = chosen.filter((one) => fresh.includes(one)).map(([, use]) => use);
    for (const use of this.pressed) use.presses++;
    this.last = {
      ticks,
      actions: chosen.map(([action]) => action),
      pointer: this.point(simulation, things, ticks),
      typed: simulation.typingAt && random.chance(0.3) ? random.pick(TYPED) : undefined,
    };
    return this.last;
  }

  /** The actions that the top scene has ever asked about. */
  private usesOf({ simulation, scene: name, asked }: Rig): Map<string, Use> {
    if (!this.uses.has(name)) this.uses.set(name, new Map());
    const uses = this.uses.get(name)!;
    const actions = Object.keys(simulation.definition.actions ?? {});
    for (const action of actions) {
      if (!uses.has(action) && asked.get(name)?.has(action)) {
        uses.set(action, { presses: 1, detours: 0 });
      }
    }
    return uses;
  }

  private holds(use: Use, isHeld: boolean, ticks: number): boolean {
    const { random } = this;
    const style = this.style.spans;
    if (!style.has(use)) {
      const isUsed = random.chance(0.7 - (0.67 * use.detours) / use.presses);
      style.set(
        use,
        isUsed ? { down: random.pick(DOWN_SPANS), up: random.pick(UP_SPANS) } : undefined,
      );
    }
    const spans = style.get(use);
    if (!spans) return false;
    return isHeld !== random.chance(ticks / (isHeld ? spans.down : spans.up));
  }

  private point({ outside }: Simulation, things: readonly Point[], ticks: number): Move['pointer'] {
    const { random } = this;
    const { pointerSpan } = this.style;
    if (pointerSpan === Infinity) return undefined;
    const { width, height } = outside;
    let { x, y, down } = outside.pointer;
    // It moves or it clicks, so that a press and its release are mostly in one place.
    if (random.chance(Math.min(0.6, ticks / pointerSpan))) down = !down;
    else if (random.chance(down ? 0.2 : 0.6) || !outside.pointer.inside) {
      const thing = things.length > 0 && random.chance(0.4) ? random.pick(things) : undefined;
      const isOnScreen =
        thing && thing.x >= 0 && thing.x < width && thing.y >= 0 && thing.y < height;
      x = isOnScreen ? Math.floor(thing.x) : random.int(0, width - 1);
      y = isOnScreen ? Math.floor(thing.y) : random.int(0, height - 1);
    }
    return { x, y, down };
  }
}
