/**
 * All that the bot has seen, each with the shortest way to it. A situation is a fact together with a
 * square or with another fact: "has the key, by the door". The bot goes back to the rare ones.
 */
import type { Random } from '../../base/random';
import type { Checkpoint } from '../../replay/checkpoint';
import type { Flag } from './flag';
import type { Fact, Sight } from './observer';
import type { Move } from './rig';

/** A moment of play: `moves` on from its parent's, or the start. */
export interface Spot {
  parent: Spot | undefined;
  moves: Move[];
  tick: number;
  scene: string;
  hash: number;
  /** Whether the hero is off the ground, and so may be doomed. */
  isAirborne?: boolean;
  /** The spot whose checkpoint this was played from, if any. */
  from: Spot | undefined;
  /** `null` if there can be none. */
  checkpoint?: Checkpoint | null;
}

interface Situation {
  spot: Spot;
  /** The major facts of that spot, the deepest first. */
  milestones: Group[];
  /** How often it has been seen, and gone back to. */
  seen: number;
  tries: number;
  /** How often the hero has been near, with the deepest of those. */
  region: { seen: number };
  /** The last at which it was seen. */
  sample: number;
}

/** The situations of one fact, one area or one value of the hint. */
interface Group {
  flag: Flag | undefined;
  hasHero: boolean;
  situations: Map<unknown, Situation>;
  list: Situation[];
  regions: Map<string, Situation['region']>;
  seen: number;
  /** The fewest ticks in which it has been reached. What takes longest is furthest into the game. */
  depth: number;
  /** Tries since one last found something. */
  failures: number;
}

/** Bounds the memory: some hundreds of megabytes. */
const MAX_SITUATIONS = 1e6;
/** The least worn of this many situations is the one chosen. */
const CANDIDATES = [4, 32, 256];
/** A flag with no more values than this, such as a key or three hearts, is a major one. */
const MAJOR = 8;
const LOOKS_PER_TRY = 20;
/** Milestones count for nothing if they add less than this share of the deepest. */
const SLACK = 0.3;
const LATEST = 60;
const LOOKS_BACK = [0, 0, 0, 2, 6];

/** How the time is shared out: to new ground, to what a key opens, to counts, to scenes with no hero, and to poses and the like. */
const SHARES = { ground: 60, major: 22, minor: 11, still: 5, detail: 2 };

/** From the start to `spot`, without the start itself. */
export function pathTo(spot: Spot, from?: Spot): Spot[] {
  const path: Spot[] = [];
  for (let at = spot; at.parent && at !== from; at = at.parent) path.push(at);
  return path.reverse();
}

export class Archive {
  /** Of those with no milestone. */
  private readonly regions: Group['regions'] = new Map();
  private size = 0;
  private sample = 0;
  private groups: Group[] = [];
  private readonly byFlag = new Map<Flag, Group[]>();
  private readonly byArea = new Map<string, Group>();
  private readonly byHint = new Map<number, Group>();
  /** Of the sight being added. */
  private milestones: Group[] = [];
  private region = { seen: 0 };
  private chosen: Group | undefined;
  private before = new Set<Group>();

  constructor(private readonly random: Random) {}

  /** Returns whether it has seen anything new that is worth staying for. */
  add(
    { area, square, region, facts, details }: Sight,
    hint: number | undefined,
    spot: Spot,
  ): boolean {
    const { before } = this;
    this.sample++;
    const [near, around] = [`${area} ${square}`, `${area} ${region}`];
    const groups = facts.map((fact) => this.groupOf(fact));
    // A flag's first value is what the area's own group stands for.
    const placed = groups.filter((_, at) => facts[at].value > 0);
    placed.push(this.groupIn(this.byArea, area));
    if (hint !== undefined) placed.push(this.groupIn(this.byHint, hint));
    for (const group of placed) group.depth = Math.min(group.depth, spot.tick);
    const milestones = placed.filter(({ flag }) => flag && isMajorFlag(flag));
    this.milestones = milestones.sort((a, b) => b.depth - a.depth);
    const regions = milestones[0]?.regions ?? this.regions;
    this.region = regions.get(around) ?? { seen: 0 };
    regions.set(around, this.region);
    this.region.seen++;
    let isNews = false;
    for (const group of placed) {
      // Each count of coins need not be carried to every square.
      const isMajor = isMajorFlag(group.flag);
      const isNew = this.note(group, isMajor ? near : around, spot);
      isNews ||= isNew && (!group.flag || (isMajor && group === this.chosen));
      group.seen++;
      group.hasHero ||= square !== '';
      if (before.size === 0 || before.has(group)) continue;
      for (const other of groups) if (isMajorFlag(other.flag)) this.note(group, other, spot);
    }
    for (const group of details.map((detail) => this.groupOf(detail))) {
      group.depth = Math.min(group.depth, spot.tick);
      this.note(group, area, spot);
    }
    this.before = new Set(placed);
    return isNews;
  }

  /** Where to play on from. */
  choose(): Spot | undefined {
    const { random } = this;
    this.chosen = this.chooseGroup();
    if (!this.chosen) return undefined;
    // The latest are likely to lie at the edge of what is known.
    const list = this.chosen.list.slice(random.chance(0.6) ? -LATEST : 0);
    const candidates = Array.from({ length: random.pick(CANDIDATES) }, () => random.pick(list));
    const standing = random.chance(0.7) ? candidates.filter(({ spot }) => !spot.isAirborne) : [];
    const situation = (standing.length > 0 ? standing : candidates).reduce((a, b) =>
      wearOf(b) < wearOf(a) ? b : a,
    );
    situation.tries++;
    this.before = new Set();
    // A rare spot is often a doomed one, in the air over spikes.
    let { spot } = situation;
    for (let back = random.pick(LOOKS_BACK); back > 0 && spot.parent; back--) spot = spot.parent;
    return spot;
  }

  private chooseGroup(): Group | undefined {
    const { random } = this;
    const hinted = [...this.byHint].sort(([a], [b]) => b - a).map(([, group]) => group);
    const best = random.chance(0.6)
      ? hinted.find(({ list }) => list.length > 0 && random.chance(0.4))
      : undefined;
    const offers = Object.entries(SHARES).flatMap(([kind, share]) => {
      const groups = this.groups.filter((group) => group.list.length > 0 && kindOf(group) === kind);
      return groups.length > 0 ? { share, group: random.weighted(groups, weightOf) } : [];
    });
    if (offers.length === 0) return undefined;
    const group =
      best ?? random.weighted(offers, ({ share, group }) => share / (20 + group.failures)).group;
    group.failures++;
    // Or one that never comes again would stay rare, and be chosen for ever.
    group.seen += LOOKS_PER_TRY;
    return group;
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
    for (const group of this.groups) {
      for (const [key, { spot }] of group.situations) {
        if (isWrong(spot)) group.situations.delete(key);
      }
      this.size -= group.list.length - group.situations.size;
      group.list = [...group.situations.values()];
    }
  }

  /** Returns whether it is new. */
  private note(group: Group, key: unknown, spot: Spot): boolean {
    const { milestones, region } = this;
    const known = group.situations.get(key);
    if (known) {
      // To stand in a corner is one visit, however long it lasts.
      if (known.sample !== this.sample - 1) known.seen++;
      known.sample = this.sample;
      const gain = depthOf(milestones) - depthOf(known.milestones);
      const slack = SLACK * (known.milestones[0]?.depth ?? 0);
      if (gain >= -slack && spot.tick < known.spot.tick) {
        Object.assign(known, { spot, milestones, region });
      }
      if (group.flag || gain <= slack) return false;
      // Old ground is new again to one who comes with a key.
      group.list.splice(group.list.indexOf(known), 1);
      this.size--;
    }
    if (this.size >= MAX_SITUATIONS) return false;
    const situation = { spot, milestones, region, seen: 1, tries: 0, sample: this.sample };
    group.situations.set(key, situation);
    group.list.push(situation);
    this.size++;
    if (group === this.chosen) group.failures = 0;
    return true;
  }

  private groupOf({ flag, value }: Fact): Group {
    if (!this.byFlag.has(flag)) this.byFlag.set(flag, []);
    const groups = this.byFlag.get(flag)!;
    groups[value] ??= this.createGroup(flag);
    return groups[value];
  }

  private groupIn<Key>(groups: Map<Key, Group>, key: Key): Group {
    if (!groups.has(key)) groups.set(key, this.createGroup(undefined));
    return groups.get(key)!;
  }

  private createGroup(flag: Flag | undefined): Group {
    const group = {
      flag,
      hasHero: false,
      situations: new Map(),
      list: [],
      regions: new Map(),
      seen: 0,
      depth: Infinity,
      failures: 0,
    };
    this.groups.push(group);
    return group;
  }
}

function isMajorFlag(flag: Flag | undefined): boolean {
  return !flag || flag.values.size <= MAJOR;
}

function kindOf({ flag, hasHero }: Group): keyof typeof SHARES {
  if (flag && !flag.isHeeded) return 'detail';
  if (!hasHero) return 'still';
  if (!flag) return 'ground';
  return isMajorFlag(flag) ? 'major' : 'minor';
}

function depthOf(milestones: Group[]): number {
  return milestones.reduce(
    (sum, milestone) => sum + (kindOf(milestone) === 'major' ? milestone.depth : 0),
    0,
  );
}

function wearOf({ seen, tries, region }: Situation): number {
  return Math.sqrt(seen) + Math.sqrt(region.seen) / 2 + tries;
}

/** What is deep and rare, and still leads somewhere, is worth the most. A flag with many values shares its worth among them. */
function weightOf({ flag, seen, depth, failures }: Group): number {
  return Math.min(
    1e9,
    (100 + depth) ** 2 / (flag?.values.size ?? 1) / Math.sqrt(200 + seen) / (5 + failures) ** 0.7,
  );
}

export function movesTo(spot: Spot): Move[] {
  return pathTo(spot).flatMap(({ moves }) => moves);
}
