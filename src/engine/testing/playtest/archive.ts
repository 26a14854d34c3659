/**
 * All that the bot has seen, each with the shortest way to it, and the choice of where to go back to.
 * A region is an area at one stage of the game. In each region, each field has its own finds: the
 * values that it has had there. So with the key, every square of the maze is new again.
 */
import type { Random } from '../../base/random';
import type { Checkpoint } from '../../replay/checkpoint';
import { MAX_NAMES, type Field } from './field';
import type { Fact, Sight } from './observer';
import type { Move } from './rig';

/** A moment of play: `moves` on from its parent's, or the start. */
export interface Spot {
  parent?: Spot;
  moves: Move[];
  tick: number;
  scene: string;
  hash: number;
  /** The spot whose checkpoint this was played from, if any. */
  from?: Spot;
  /** `null` if there can be none. */
  checkpoint?: Checkpoint | null;
}

interface Find {
  spot: Spot;
  /** Of the game's stage at that spot. */
  depth: number;
  /** Whether the hero is on firm footing there. */
  isLevel?: boolean;
  /** How often the hero has been near, at this stage. */
  around: { seen: number };
  /** How often it has been come upon, and gone back to. */
  seen: number;
  tries: number;
  lastLook: number;
}

/** One field's finds in one region. */
interface Finds {
  field: Field;
  sort: keyof typeof SORTS;
  byValue: Map<unknown, Find>;
  list: Find[];
  /** Tries since one last added to it. */
  failures: number;
}

interface Region {
  kind: keyof typeof KINDS;
  /** The fewest ticks in which it has been reached. What takes longest is furthest into the game. */
  depth: number;
  fields: Map<Field, Finds>;
  tries: number;
  failures: number;
  /** Whether the fields that it goes by have turned out to be scores, counters or poses. */
  isMistaken(): boolean;
}

/**
 * How the time is shared out, until some of it fails. First among regions: an area's ground, at any stage; a
 * stage with a hero; one with none; and a screen over another. Then among the sorts of field, each with the most values that are kept.
 */
const KINDS = { ground: 9, hero: 3, still: 0.3, pushed: 0.15 };
const SORTS = {
  hero: { share: 4, most: Infinity },
  value: { share: 4, most: 60 },
  mixture: { share: 3, most: 3000 },
  whole: { share: 0.5, most: 300 },
  position: { share: 0.5, most: 600 },
  listed: { share: 0.3, most: 60 },
};
/** Bounds the memory: some hundreds of megabytes. */
const MAX_FINDS = 1e6;
/** A field that changes at fewer of the looks than this is worth staying for. */
const SELDOM = 0.12;
/** A stage that is deeper by this factor is worth a longer way; by so many ticks more, it may open new ones. */
const FURTHER = 1.3;
const KEY_TICKS = 300;

/** From the start to `spot`, without the start itself. */
export function pathTo(spot: Spot, from?: Spot): Spot[] {
  const path: Spot[] = [];
  for (let at = spot; at.parent && at !== from; at = at.parent) path.push(at);
  return path.reverse();
}

export const movesTo = (spot: Spot): Move[] => pathTo(spot).flatMap(({ moves }) => moves);

const wearOf = ({ seen, tries, around }: Find): number =>
  Math.sqrt(seen) + Math.sqrt(around.seen) / 2 + tries;

const worthOfRegion = ({ depth, tries, failures }: Region): number =>
  (20 + depth) ** 2 / Math.sqrt(10 + tries) / (5 + failures) ** 0.7;

/** What changes seldom says most. */
const worthOfField = ({ field, failures }: Finds): number =>
  1 / (0.005 + field.rate) / (3 + failures) ** 0.7;

export class Archive {
  /** How many finds there have been; and how much novelty, counting what is only rare as a fraction. */
  size = 0;
  novelty = 0;
  private readonly regions = new Map<string, Region>();
  private readonly hinted = new Map<number, Find>();
  private readonly arounds = new Map<string, Find['around']>();
  /** Where the outing under way is from. */
  chosen: { region: Region; finds: Finds } | undefined;
  /** Of the look under way. */
  private find!: Find;

  constructor(private readonly random: Random) {}

  /** Returns whether it has seen anything new that is worth staying for. */
  add(sight: Sight, hint: number | undefined, spot: Spot): boolean {
    const { area, stage, depth, facts, hero, isPushed } = sight;
    const lastLook = (this.find?.lastLook ?? 0) + 1;
    const near = `${area} ${hero?.around} ${stage?.value}`;
    const around = this.arounds.get(near) ?? { seen: 0 };
    this.arounds.set(near, around);
    around.seen++;
    this.find = { spot, depth, isLevel: hero?.isLevel, around, seen: 1, tries: 0, lastLook };
    const known = this.regions.size;
    const still = isPushed ? 'pushed' : 'still';
    const key = `${area}: ${stage?.field.path} ${stage?.value} ${stage?.which}`;
    const region = this.regionAt(key, hero ? 'hero' : still, sight);
    let isNews = this.regions.size > known;
    for (const fact of facts) {
      const listed = fact.field.isInList ? 'listed' : fact.kind;
      if (this.addFact(region, fact, fact === hero?.fact ? 'hero' : listed)) isNews = true;
    }
    const ground = hero && this.regionAt(area, 'ground', { ...sight, stage: undefined });
    if (ground && this.addFact(ground, hero.fact, 'hero')) isNews = true;
    if (hint !== undefined && this.note(this.hinted, hint, true) === 1) isNews = true;
    if (isNews && this.chosen) this.chosen.region.failures /= 2;
    return isNews;
  }

  /** Where to play on from. */
  choose(): Spot | undefined {
    const { random } = this;
    this.chosen = undefined;
    const hinted = random.chance(0.6) ? [...this.hinted].sort(([a], [b]) => b - a) : [];
    const find = hinted.find(() => random.chance(0.4))?.[1] ?? this.chooseFind();
    if (!find) return undefined;
    find.tries++;
    // A rare spot is often a doomed one, in the air over spikes.
    const back = random.chance(0.3) ? random.pick([2, 2, 6]) : 0;
    return pathTo(find.spot).at(-1 - back);
  }

  /** Forgets a spot, and all that was played on from it. */
  forget(wrong: Spot): void {
    const known = new Map([[wrong, true]]);
    function isWrong(spot: Spot): boolean {
      const way: Spot[] = [];
      let at: Spot | undefined = spot;
      for (; at && !known.has(at); at = at.parent) way.push(at);
      const answer = at !== undefined && known.get(at)!;
      for (const one of way) known.set(one, answer);
      return answer;
    }
    const all = [...this.regions.values()].flatMap(({ fields }) => [...fields.values()]);
    for (const byValue of [this.hinted, ...all.map((finds) => finds.byValue)]) {
      for (const [value, { spot }] of byValue) if (isWrong(spot)) byValue.delete(value as never);
    }
    for (const finds of all) finds.list = [...finds.byValue.values()];
  }

  private regionAt(key: string, kind: Region['kind'], { stage, params }: Sight): Region {
    const isMistaken = (): boolean =>
      stage?.field.isProgress(stage.value) === false ||
      params.some((one) => !one.hasFewValues(MAX_NAMES));
    const fresh = { kind, depth: Infinity, tries: 0, failures: 0, isMistaken };
    const region = this.regions.get(key) ?? { ...fresh, fields: new Map() };
    this.regions.set(key, region);
    region.depth = Math.min(region.depth, this.find.spot.tick);
    // A hero is known for one once it has moved.
    if (kind === 'hero') region.kind = kind;
    return region;
  }

  /** Returns whether it is new, and worth staying for. */
  private addFact(region: Region, fact: Fact, sort: Finds['sort']): boolean {
    const [{ fields, kind }, { field }, { chosen }] = [region, fact, this];
    const value = fact.kind === 'value' ? field.coarsely(fact.value) : fact.value;
    if (!fields.has(field)) {
      fields.set(field, { field, sort, byValue: new Map(), list: [], failures: 0 });
    }
    const finds = fields.get(field)!;
    if (sort === 'hero') finds.sort = sort;
    // Old ground is new again to one who comes with a key.
    const old = kind === 'ground' ? finds.byValue.get(value) : undefined;
    if (old && this.find.depth > FURTHER * old.depth + KEY_TICKS) {
      finds.byValue.delete(value);
      finds.list.splice(finds.list.indexOf(old), 1);
    }
    const novelty = this.note(finds.byValue, value, finds.list.length < SORTS[finds.sort].most);
    const matters =
      sort === 'hero' || ((sort === 'value' || sort === 'whole') && field.rate < SELDOM);
    // An outing is not for wandering off into the options, nor for walking known ground at another stage.
    const from = chosen?.region.kind ?? kind;
    const isAside = from === 'ground' ? kind !== from : KINDS[kind] < KINDS[from] / 2;
    const worth = from === 'ground' ? Math.floor(novelty) : novelty;
    if (!isAside && (matters || sort === 'mixture')) this.novelty += worth;
    if (novelty < 1) return false;
    finds.list.push(finds.byValue.get(value)!);
    if (finds === chosen?.finds) finds.failures = 0;
    if (chosen && !isAside && sort === 'mixture') chosen.region.failures *= 0.8;
    return matters && !isAside;
  }

  /** Picks one of each group by its worth, and then one of those by its group's share. */
  private pick<One>(
    all: One[],
    groupOf: (one: One) => string,
    worthOf: (one: One) => number,
    shareOf: (one: One) => number,
  ): One | undefined {
    const groups = [...new Set(all.map(groupOf))].map((name) =>
      all.filter((one) => groupOf(one) === name),
    );
    const offers = groups.map((group) => this.random.weighted(group, worthOf));
    return offers.length > 0 ? this.random.weighted(offers, shareOf) : undefined;
  }

  private chooseFind(): Find | undefined {
    const { random } = this;
    const regions = [...this.regions.values()].filter((one) => !one.isMistaken());
    const region = this.pick(
      regions,
      ({ kind }) => kind,
      worthOfRegion,
      ({ kind, failures }) => KINDS[kind] / (20 + failures),
    );
    if (!region) return undefined;
    region.tries++;
    region.failures++;
    const fields = [...region.fields.values()].filter(
      ({ list, sort }) => list.length > (sort === 'mixture' || sort === 'hero' ? 0 : 1),
    );
    const finds = this.pick(
      fields,
      ({ sort }) => sort,
      worthOfField,
      ({ sort, failures }) => SORTS[sort].share / (3 + failures),
    );
    if (!finds) return undefined;
    this.chosen = { region, finds };
    finds.failures++;
    // The latest are likely to lie at the edge of what is known.
    const list = finds.list.slice(
      random.chance(0.6) ? -Math.min(60, Math.ceil(finds.list.length / 3)) : 0,
    );
    const candidates = Array.from({ length: random.pick([4, 32, 256]) }, () => random.pick(list));
    const standing = random.chance(0.7) ? candidates.filter(({ isLevel }) => isLevel) : [];
    return (standing.length > 0 ? standing : candidates).reduce((a, b) =>
      wearOf(b) < wearOf(a) ? b : a,
    );
  }

  /** Returns 1 if it is new and has been kept, and less the more often it has been come upon. */
  private note<Value>(finds: Map<Value, Find>, value: Value, hasRoom: boolean): number {
    const { spot, depth, isLevel, lastLook } = this.find;
    const known = finds.get(value);
    if (!known) {
      if (!hasRoom || this.size >= MAX_FINDS) return 0;
      finds.set(value, { ...this.find });
      this.size++;
      return 1;
    }
    // To stand in a corner is one visit, however long it lasts.
    const isVisit = known.lastLook < lastLook - 1;
    if (isVisit) known.seen++;
    known.lastLook = lastLook;
    if (spot.tick < known.spot.tick && FURTHER * depth >= known.depth) {
      Object.assign(known, { spot, depth, isLevel });
    }
    return isVisit ? 1 / known.seen : 0;
  }
}
