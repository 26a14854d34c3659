/** Reads a game's state as the values of its fields, with no help from the game. */
import type { Point } from '../../base/geometry';
import { stateOf } from '../../core/scene';
import type { ActiveScene, Simulation } from '../../core/simulation';
import { isObject, partsOf } from '../../replay/plain';
import { Field, MAX_NAMES, MAX_STAGES } from './field';
import { numberOf } from './state';

/** A field's value. A position is a square of ground, and a whole list a hash. */
export interface Fact {
  field: Field;
  value: unknown;
  /** Of a count of a list's items: their places. Two ways to have lit two lamps leave different ones to find. */
  which?: string;
  kind: 'value' | 'position' | 'whole' | 'mixture';
}

export interface Sight {
  /** The scene, with its plain parameters and the room that it names, if any. */
  area: string;
  /** The deepest progress that has been made, such as having the key. */
  stage?: Fact;
  /** The fewest ticks in which each piece of progress has been made, summed. */
  depth: number;
  params: Field[];
  /** Whether its scene is over another, as a pause screen is. */
  isPushed: boolean;
  facts: Fact[];
  /** The fact and the place of the thing with an x and a y that is most like a hero. */
  hero?: { fact: Fact; position: Point; isLevel: boolean; around: string };
  /** The middles of things, to point at, and texts, to type. */
  things: Point[];
  words: string[];
  /** How many values were read. */
  size: number;
}

const HERO = /hero|player/i;
const SHARED = '.(shared)';
const ROOM = /^(current)?(room|level|map|floor|stage|area|zone)(name|id|index)?$/i;
const MAX_DEPTH = 8;
/** Of a list, only the first are read one by one. */
const MAX_ITEMS = 40;
/** How many squares a position's range is cut into, and the largest square of an x and a y. */
const SQUARES = { named: 64, other: 24, listed: 6 };
const MAX_SQUARE = 16;

const mix = (hash: number, value: number): number =>
  (Math.imul(hash ^ Math.floor(value), 0x9e3779b1) >> 1) + 1;

export class Observer {
  private readonly root = new Field();
  private look = 0;
  /** The milestone that changed last. If the scene ends, that is taken for the cause. */
  private latest: Fact | undefined;
  private lastY: number | undefined;
  private active: ActiveScene | undefined;
  // Of the look under way.
  private seen = new Set<unknown>();
  private sight!: Sight;

  /** Call when the game has gone somewhere else than on. */
  skip(): void {
    this.look++;
    this.active = undefined;
  }

  see({ stack, shared, tick }: Simulation, isIdle: boolean): Sight {
    const active = stack.at(-1)!;
    const { name, scene, params } = active;
    const own = this.root.child(name);
    const last = this.latest;
    if (this.active && !last?.field.path.startsWith(SHARED)) {
      last?.field.noteStage(last.value, !stack.includes(this.active));
    }
    const sight: Sight = {
      area: name,
      isPushed: stack.length > 1,
      depth: 0,
      params: [],
      facts: [],
      things: [],
      words: [],
      size: 0,
    };
    Object.assign(this, { sight, latest: undefined, seen: new Set([stateOf(scene)]) });
    this.look++;
    for (const [key, value] of isObject(params) ? partsOf(params) : [['params', params]]) {
      if (isObject(value) || value === undefined) continue;
      const field = own.child(`(${key})`);
      field.note(value, NaN, tick);
      if (!field.hasFewValues(MAX_NAMES)) continue;
      sight.area += ` ${value}`;
      sight.params.push(field);
    }
    this.visit(stateOf(scene), own.child('state'), 0);
    const ownFacts = sight.facts.length;
    this.visit(Object.fromEntries(shared), this.root.child(SHARED.slice(1)), 0);

    let mixture = 0;
    let deepest = 0;
    sight.facts.forEach((fact, at) => {
      const { field, value, kind } = fact;
      // What differs from one room to the next has not changed in play.
      field.note(value, at < ownFacts && active !== this.active ? NaN : this.look, tick, isIdle);
      const isBounded =
        kind === 'whole' ? field.rate < 0.25 : kind === 'value' && field.depths.size <= MAX_NAMES;
      if (isBounded && field.isCursor && !field.isInList) {
        mixture = mix(mixture, numberOf(value));
      }
      const isLatest = kind === 'value' && field.changedAt > (this.latest?.field.changedAt ?? 0);
      if (isLatest && field.isMilestone) this.latest = fact;
      const depth =
        kind === 'value' && field.isProgress(value) ? (field.depths.get(value) ?? 0) : 0;
      if (depth === 0 || value === field.depths.keys().next().value) return;
      sight.depth += depth;
      if (depth > deepest) [sight.stage, deepest] = [fact, depth];
    });
    sight.facts.push({ field: own, value: mixture, kind: 'mixture' });
    this.active = active;
    this.lastY = sight.hero?.position.y;
    return sight;
  }

  /** Returns a hash of all that it holds. */
  private visit(value: unknown, field: Field, depth: number): number {
    const { sight, seen } = this;
    sight.size++;
    if (!isObject(value)) {
      if (typeof value === 'string' && value.length < 30) sight.words.push(value);
      if (typeof value !== 'function') sight.facts.push({ field, value, kind: 'value' });
      return Math.round(numberOf(value));
    }
    if (depth > MAX_DEPTH) return 0;
    const parts = partsOf(value);
    // An object goes by its first holder's name for it, though a part of that may hold it too.
    const own = new Set(
      parts.map(([, part]) => part).filter((part) => isObject(part) && !seen.has(part)),
    );
    for (const part of own) seen.add(part);
    const isList = Symbol.iterator in value;
    let hash = parts.length;
    let before: [Field, unknown] | undefined;
    parts.forEach(([key, part], at) => {
      const isOne = !isList || (parts.length === 2 && typeof part === 'number');
      const child = field.child(
        isOne ? String(key) : `[${isObject(part) ? part.constructor?.name : ''}]`,
      );
      const isRead = (isOne || at < MAX_ITEMS) && (!isObject(part) || own.delete(part));
      const inner = isRead ? this.visit(part, child, depth + 1) : numberOf(part);
      hash = mix(hash, inner);
      // Two neighbouring numbers may be a position.
      if (isOne && typeof part === 'number' && typeof before?.[1] === 'number') {
        this.place(value, field.child(`(${key})`), [before[0], child], { x: before[1], y: part });
      }
      before = [child, part];
      if (depth > 1 || isObject(part) || field.path.startsWith(SHARED)) return;
      if (ROOM.test(String(key)) && !sight.area.endsWith(` ${part}`)) sight.area += ` ${part}`;
    });
    // How many of a list's items are still unlit, shut or asleep.
    for (const key of isList && isObject(parts[0]?.[1]) ? Object.keys(parts[0][1]) : []) {
      const places = parts.filter(([, item]) => [0, false].includes(Object(item)[key]));
      const { length } = places;
      const which = length < MAX_STAGES ? places.map(([at]) => at).join() : '';
      sight.facts.push({ field: field.child(`(${key})`), value: length, kind: 'value', which });
    }
    if (isList || 'chunks' in value || parts.length > MAX_ITEMS) {
      this.visit(parts.length, field.child('(size)'), depth);
      sight.facts.push({ field, value: hash, kind: 'whole' });
    }
    return hash;
  }

  private place(object: object, field: Field, axes: Field[], position: Point): void {
    const { sight } = this;
    const { x, y, width = 0, height = 0 } = Object(object);
    const isNamed = axes[0].path.endsWith('.x') && axes[1].path.endsWith('.y');
    const isHero = isNamed && HERO.test(field.path);
    const count = field.isInList && !isHero ? SQUARES.listed : SQUARES[isNamed ? 'named' : 'other'];
    let side = Math.max(...axes.map((axis) => axis.stepFor(count)));
    if (count === SQUARES.named) side = width > 2 ? MAX_SQUARE : Math.min(side, MAX_SQUARE);
    // Standing on a lift is not falling past it.
    const { grounded, onGround = grounded } = Object(object);
    const isLevel = onGround ?? (isNamed && side === MAX_SQUARE && position.y === this.lastY);
    const square = [position.x / side, position.y / side, isHero && isLevel ? -side : side];
    const fact: Fact = { field, value: square.reduce(mix, 0), kind: 'position' };
    sight.facts.push(fact);
    if (!isNamed || (field.path.startsWith(SHARED) && field.rate < 0.02)) return;
    sight.things.push({ x: x + width / 2, y: y + height / 2 });
    const isBetter = !sight.hero || (isHero && !HERO.test(sight.hero.fact.field.path));
    if (!isBetter || count !== SQUARES.named || (!isHero && field.rate === 0)) return;
    const around = `${Math.floor(position.x / side / 8)} ${Math.floor(position.y / side / 8)}`;
    sight.hero = { fact, position, isLevel, around };
  }
}
