/**
 * Works out, with no help from the game, what matters in its state: where the hero is, and which
 * flags are set. The items of a list are taken together, so 50 bats are a few sums, not 50 facts.
 */
import type { Point } from '../../base/geometry';
import { hashText } from '../../base/json';
import { stateOf } from '../../core/scene';
import type { ActiveScene, Simulation } from '../../core/simulation';
import { publicContentsOf } from '../../replay/checksum';
import { Flag } from './flag';
import { numberOf } from './state';

/** A flag with one of its values. */
export interface Fact {
  flag: Flag;
  value: number;
}

export interface Sight {
  /** The scene, and the room or level if it names one. */
  area: string;
  /** The hero's position, and the square of the area that it is in. */
  position: Point | undefined;
  square: string;
  /** A coarser square. */
  region: string;
  isAirborne?: boolean;
  /** Those that tell of progress; and the rest, such as poses, which are worth seeing once. */
  facts: Fact[];
  details: Fact[];
  /** The middles of things, to point at. */
  things: Point[];
  /** How many values were read. */
  size: number;
}

const HERO = /hero|player|avatar|^(you|me|ship)$/i;
const NOT_A_THING = /pointer|mouse|^vel|speed|^dir|facing|heading|offset/i;
const DECORATION = /^(cam|cameras?|views?|samples?|anim|animations?|particles|hud)$/i;
const FOOTING = /^(is)?_?(grounded|on_?(ground|floor))$/i;
const WHERE =
  /^(params|(current)?(room|level|map|floor|stage|area|zone|world)(name|id|index|key)?)$/i;
const AXES = /^(x|col|column|(hero|player|pos|tile|cell|grid|[pctg])_?x)$/i;
/** An object with more keys than this is a table, and its other entries count as a list's items. */
const MAX_KEYS = 60;
const MAX_DEPTH = 8;
const SIZE = '(size)';
const FEW_VALUES = 24;
/** In the game's own units, and squares. */
const PIXEL_SQUARE = 16;
const MAX_SQUARES = 64;
const SQUARES_PER_REGION = 8;

function axesOf(object: object): [string, string] | undefined {
  const x = Object.keys(object).find(
    (key) => AXES.test(key) && typeof Reflect.get(object, key) === 'number',
  );
  return x
    ? [
        x,
        x
          .replace(/^col.*/, 'row')
          .replace(/x$/, 'y')
          .replace(/X$/, 'Y'),
      ]
    : undefined;
}

/** A path into the state, with the values found there at the latest sample. */
class Field {
  readonly children = new Map<string, Field>();
  readonly isWhere: boolean;
  readonly isHero: boolean;
  readonly isDecoration: boolean;
  /** How likely a position here is to be the hero's; 0 for not at all. */
  readonly rank: number;
  sample = -1;
  /** Of the values, and how many are not zero, false or empty. */
  sum = 0;
  count = 0;
  sumFlag: Flag | undefined;
  isAmount = false;
  readonly countFlag = new Flag(true);
  axes: [string, string] | undefined | null = null;
  /** The key that says whether it is on the ground. */
  footing: string | undefined;
  firstPosition: Point | undefined;
  /** How far it has been from there. */
  reach = 0;
  lastPosition: Point | undefined;
  hasMoved = false;

  constructor(
    readonly keys: string[],
    /** The size of the outermost list that it is in. */
    readonly listSize: Field | undefined,
  ) {
    const inList = listSize !== undefined;
    this.isDecoration = DECORATION.test(keys.at(-1) ?? '');
    this.isWhere = !inList && keys.length <= 4 && WHERE.test(keys.at(-1) ?? '');
    this.isHero = keys[0] === 'state' && keys.some((key) => HERO.test(key));
    const rank = 100 + (this.isHero ? 50 : 0) - (inList ? 20 : 0) - keys.length;
    this.rank = keys.some((key) => NOT_A_THING.test(key)) ? 0 : rank;
  }

  child(key: string): Field {
    const { children } = this;
    if (!children.has(key)) {
      if (key !== '[]' && key !== SIZE && children.size >= MAX_KEYS) return this.child('[]');
      const listSize = this.listSize ?? (key === '[]' ? this.child(SIZE) : undefined);
      children.set(key, new Field([...this.keys, key], listSize));
    }
    return children.get(key)!;
  }
}

export class Observer {
  private readonly scenes = new Map<string, { root: Field; together: Flag; amount: Flag }>();
  private sample = 0;
  private lastY = NaN;
  private active: ActiveScene | undefined;
  // Of the sample under way.
  private fields: Field[] = [];
  private seen = new Set<object>();
  private hero: { field: Field; position: Point; isLarge: boolean; footing: unknown } | undefined;
  private sight!: Sight;

  /** Call when the game has gone somewhere else than on. */
  skip(): void {
    this.sample++;
  }

  see({ stack, shared }: Simulation): Sight {
    const active = stack.at(-1)!;
    const { name, scene, params } = active;
    if (!this.scenes.has(name)) {
      this.scenes.set(name, {
        root: new Field([], undefined),
        together: new Flag(false),
        amount: new Flag(true),
      });
    }
    const { root, together, amount } = this.scenes.get(name)!;
    const sight: Sight = {
      area: name,
      position: undefined,
      square: '',
      region: '',
      facts: [],
      details: [],
      things: [],
      size: 0,
    };
    Object.assign(this, { sight, fields: [], seen: new Set(), hero: undefined });
    // What differs from one room to the next has not changed in play.
    this.sample += active === this.active ? 1 : 2;
    this.active = active;
    this.visit(stateOf(scene), root.child('state'), 0);
    this.visit(params, root.child('params'), 0);
    // A pause screen is the same, whatever the player has with them.
    for (const [key, object] of stack.length === 1 || this.hero ? shared : []) {
      this.visit(object, root.child('shared').child(key), 0);
    }
    this.locate();
    for (const field of this.fields) {
      // A bat that dies changes every sum of its list, but is one event.
      const isExcused = field.listSize?.sumFlag?.hasChangedAt(this.sample) ?? false;
      this.note(field.sumFlag!, field.sum, isExcused);
      // Of a timer, or of many things' health, whether it is zero may still tell.
      if (field.isAmount && !field.sumFlag!.isHeeded) {
        this.note(field.countFlag, field.count, isExcused);
      }
    }
    // With these, having two keys differs from having either.
    const { facts } = sight;
    const count = facts.filter(({ flag, value }) => value > 0 && flag.values.size === 2).length;
    if (!this.hero) this.heed(together, hashText(facts.map(({ value }) => value).join()));
    this.heed(amount, count);
    return sight;
  }

  private note(flag: Flag, sum: number, isExcused: boolean): void {
    const value = flag.note(sum, this.sample, isExcused);
    const isFew = flag.values.size <= FEW_VALUES;
    // Where nothing moves, as in a menu or a puzzle, the details are all there is.
    flag.isHeeded = flag.isProgress || (!this.hero && isFew && flag.isLively);
    if (value === undefined || flag.values.size === 1) return;
    if (flag.isHeeded) this.sight.facts.push({ flag, value });
    else if (isFew && flag.isLively) this.sight.details.push({ flag, value });
  }

  private heed(flag: Flag, sum: number): void {
    const value = flag.note(sum, this.sample);
    flag.isHeeded = true;
    if (value !== undefined) this.sight.facts.push({ flag, value });
  }

  /** `index` is that in the nearest list. */
  private visit(value: unknown, field: Field, index: number): void {
    this.sight.size++;
    if (typeof value !== 'object' || !value) return this.add(value, field, index);
    if (this.seen.has(value) || field.isDecoration || field.keys.length > MAX_DEPTH) return;
    this.seen.add(value);
    const contents = publicContentsOf(value);
    if (Symbol.iterator in value && contents.fields.length === 0) {
      const items = [...contents.items, ...contents.entries.map(([, item]) => item)];
      this.add(items.length, field.child(SIZE), 0);
      items.forEach((item, at) => this.visit(item, field.child('[]'), 31 * index + at + 1));
      return;
    }
    const object = Object.fromEntries([...contents.fields, ...contents.items.entries()]);
    const keys = Object.keys(object);
    if (field.axes === null) field.axes = axesOf(object);
    if (!field.axes) this.add(keys.length, field.child(SIZE), 0);
    if (field.axes && field.rank > 0) this.place(object, field);
    for (const key of keys) {
      const isPosition = field.axes?.includes(key) && !field.listSize;
      if (!isPosition) this.visit(object[key], field.child(key), index);
    }
  }

  private add(value: unknown, field: Field, index: number): void {
    // The numbers of a grid, or a row of switches, mean something by their order.
    const isOrdered =
      typeof value === 'boolean' || (typeof value === 'number' && field.keys.at(-1) === '[]');
    field.isAmount ||= typeof value === 'number' && !isOrdered;
    field.sumFlag ??= new Flag(field.isAmount);
    if (field.sample !== this.sample) {
      field.sample = this.sample;
      field.sum = 0;
      field.count = 0;
      this.fields.push(field);
    }
    field.sum +=
      (numberOf(value) || 0) * (isOrdered ? 1 + (Math.imul(index, 0x9e3779b1) >>> 12) : 1);
    if (value) field.count++;
    const isName = typeof value === 'string' || Number.isInteger(value);
    const { sight } = this;
    // In `ctx.shared` it may be the room of the last save, so that is the last resort.
    const isNeeded = field.keys[0] !== 'shared' || (this.hero && !sight.area.includes(' '));
    if (field.isWhere && isName && isNeeded && !sight.area.endsWith(` ${value}`)) {
      sight.area += ` ${value}`;
    }
  }

  private place(object: Record<string, unknown>, field: Field): void {
    const [x, y] = field.axes!.map((axis) => Number(object[axis] ?? 0));
    const [width, height] = [
      Number(object.width ?? object.w ?? 0),
      Number(object.height ?? object.h ?? 0),
    ];
    if (!Number.isFinite(x + y + width + height)) return;
    this.sight.things.push({ x: x + width / 2, y: y + height / 2 });
    // Of a list, only the first.
    if (field.sample === this.sample) return;
    const { lastPosition } = field;
    field.hasMoved ||=
      field.sample === this.sample - 1 && (x !== lastPosition?.x || y !== lastPosition.y);
    field.sample = this.sample;
    field.lastPosition = { x, y };
    if (!field.firstPosition) field.footing = Object.keys(object).find((key) => FOOTING.test(key));
    field.firstPosition ??= { x, y };
    field.reach = Math.max(
      field.reach,
      Math.abs(x - field.firstPosition.x),
      Math.abs(y - field.firstPosition.y),
    );
    if ((field.hasMoved || field.isHero) && field.rank > (this.hero?.field.rank ?? 0)) {
      this.hero = {
        field,
        position: { x, y },
        isLarge: width > 2,
        footing: field.footing && Boolean(object[field.footing]),
      };
    }
  }

  /** A position may be in pixels or in tiles, so squares grow with the ground that it has covered. */
  private locate(): void {
    if (!this.hero) return;
    const { field, position, isLarge, footing } = this.hero;
    let side = isLarge ? PIXEL_SQUARE : 1;
    while (side < PIXEL_SQUARE && field.reach / side > MAX_SQUARES) side *= 4;
    this.sight.position = position;
    const squareOf = (size: number): string =>
      `${Math.floor(position.x / size)} ${Math.floor(position.y / size)} ${size}`;
    // Standing on a lift is not falling past it.
    const isLevel = position.y === this.lastY && side > 1;
    this.lastY = position.y;
    this.sight.square = `${squareOf(side)} ${footing ?? isLevel}`;
    this.sight.isAirborne = footing === false;
    this.sight.region = squareOf(side * SQUARES_PER_REGION);
  }
}
