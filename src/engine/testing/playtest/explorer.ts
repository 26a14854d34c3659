/**
 * The bot. It goes back to a spot where it saw something rare, plays on from there at random, and notes
 * what is new. This is the method of Go-Explore (Ecoffet and others, 2019).
 */
import type { Point } from '../../base/geometry';
import { createRandom, type Random } from '../../base/random';
import { ModuleState } from '../../dev/module-state';
import { Endless } from '../watchdog';
import { Archive, movesTo, pathTo, type Spot } from './archive';
import { Broken, checkDraw, checkDrawIsPure, checkNumbers, needsPage } from './checks';
import type { Hooks } from './hooks';
import type { Investigator } from './investigator';
import { Observer, type Sight } from './observer';
import { Player } from './player';
import type { Check, Move, Rig } from './rig';
import { Style } from './style';
import { scan } from './state';
import { Traveller } from './traveller';

/** In ticks: how long an outing goes on with nothing new. Now and then it is long, for what takes time. */
const PATIENCE = [20, 60, 150];
const LONG = { ticks: 3000, chance: 0.005 };
/** It may first stand still, since the shortest way to a ledge always finds the lift in the same place. */
const MAX_WAITS = [0, 0, 240];
/** However much is new, it ends this much later, since the ways to all that it finds grow long. */
const MAX_OVERTIME = 200;
/** The state is looked at this many ticks apart; a large one less often, by a tick for so many values. */
const TICKS_PER_LOOK = 4;
const VALUES_PER_TICK = 150;
/** The share of ticks that goes on playing from the very start, to see that the same comes out. */
const AUDITS = 0.04;
/** More of the first ticks do, since a flaw that is found late costs all that was built on it. */
const EARLY_AUDITS = 4000;
/** The share of outings that start a game with another seed, unless it has one of its own. */
const NEW_GAMES = 0.02;
/** Each takes seconds. */
const MAX_HANGS = 4;

const isIdle = ({ actions, pointer, typed }: Move): boolean =>
  actions.length === 0 && !pointer && !typed;

export class Explorer {
  /** Those that count against the budget. */
  ticks = 0;
  /** By area, where the hero has been. */
  readonly positions = new Map<string, Map<unknown, Point>>();
  /** The moves that win the game. */
  winning: Move[] | undefined;
  /** What the game has asked of a page, where the bot could go no further. */
  readonly needs = new Set<string>();
  readonly traveller: Traveller;
  private readonly random: Random;
  private readonly archive: Archive;
  private readonly observer = new Observer();
  private readonly style: Style;
  private readonly player: Player;
  private readonly start: Spot = { moves: [], tick: 0, scene: '', hash: 0 };
  private auditTicks = 0;
  private hasNews = false;
  // Of the outing under way: its last spot, the moves since, and the check that is running.
  private spot = this.start;
  private moves: Move[] = [];
  private check: Check | undefined;
  private sight: Sight | undefined;
  private readonly modules = new ModuleState();
  private hangs = 0;

  constructor(
    private readonly rig: Rig,
    private readonly investigator: Investigator,
    private readonly hooks: Hooks,
    private readonly budget: number,
    seed: number,
  ) {
    this.random = createRandom(`bot ${seed}`);
    this.archive = new Archive(this.random);
    this.style = new Style(this.random);
    this.player = new Player(rig, this.style, this.random);
    this.traveller = new Traveller(rig);
  }

  /** One outing. Returns false if the game cannot even start, or keeps hanging. */
  async explore(): Promise<boolean> {
    const { traveller, rig } = this;
    const isNewGame = !rig.hasOwnSeed && this.ticks > 0 && this.random.chance(NEW_GAMES);
    const chosen = isNewGame ? this.start : (this.archive.choose() ?? this.start);
    const distance = chosen.tick - traveller.baseOf(chosen).tick;
    const isInReach = this.ticks + distance < this.budget;
    this.spot = isInReach ? chosen : this.start;
    this.moves = [];
    this.check = undefined;
    this.hasNews = false;
    this.observer.skip();
    this.style.isForGround = !isNewGame && this.archive.chosen?.region.kind === 'ground';
    const [{ ticks }, { novelty }] = [this, this.archive];
    try {
      if (!traveller.goTo(this.spot)) return true;
      if (isInReach) this.ticks += distance;
      const { hash } = scan(rig.simulation);
      this.start.hash ||= hash;
      if (hash !== this.spot.hash && !this.investigator.isErratic) {
        return this.investigate(this.spot);
      }
      if (isNewGame) {
        this.moves.push({ ticks: 1, actions: [], seed: this.random.int(0, 2 ** 31) });
        this.ticks++;
        rig.openFor(this.moves);
        rig.play(this.moves);
      }
      const drawsAll = this.random.chance(0.05);
      rig.play(this.outing(distance), () => {
        this.run(this.hooks.checkRules);
        if (!this.winning) this.run(this.checkGoal);
        if (drawsAll) this.draw(false);
      });
    } catch (error) {
      await this.meet(error);
      // Each outing must use up something.
      this.ticks = Math.min(this.budget, this.ticks + 1);
      if (error instanceof Endless) this.hangs++;
      return (isNewGame || rig.recording.end > 0) && this.hangs < MAX_HANGS;
    } finally {
      this.style.learn(this.archive.novelty - novelty, this.ticks - ticks, this.hasNews);
    }
    await this.audit(this.spot);
    return true;
  }

  private *outing(distance: number): Generator<Move> {
    const { rig, random, player, style } = this;
    const isLong = random.chance(LONG.chance);
    // The more that it has cost to come here, the longer it stays.
    const patience = Math.max(
      distance / 2,
      this.traveller.stateSize / 8,
      isLong ? LONG.ticks : style.choose(`${rig.scene} patience`, PATIENCE),
    );
    // For new ground that pays too seldom to be learnt.
    const wait = style.isForGround
      ? random.pick([0, 0, ...MAX_WAITS])
      : style.choose(`${rig.scene} wait`, MAX_WAITS);
    const waitsUntil = this.spot.tick + random.int(0, wait);
    let end = waitsUntil + patience;
    let [first] = rig.simulation.stack;
    const latest = end + MAX_OVERTIME;
    player.begin(this.spot.moves.at(-1));
    while (rig.simulation.tick < end && this.ticks < this.budget) {
      // A long one plays as a masher of keys would, and so finds what that finds.
      if (isLong && random.chance(0.05)) style.vary();
      const move =
        rig.simulation.tick < waitsUntil ? { ticks: 12, actions: [] } : player.next(this.sight);
      move.ticks = Math.min(move.ticks, this.budget - this.ticks);
      this.moves.push(move);
      this.ticks += move.ticks;
      yield move;
      const [top] = rig.simulation.stack;
      const due = this.spot.tick + TICKS_PER_LOOK + this.traveller.stateSize / VALUES_PER_TICK;
      if (rig.simulation.tick < due && rig.scene === this.spot.scene) continue;
      if (this.sample()) end = Math.max(end, Math.min(latest, rig.simulation.tick + patience));
      // A lost life leads back to known ground, which has spots of its own.
      else if (top !== first && !isLong) end = Math.min(end, rig.simulation.tick + 20);
      first = top;
    }
  }

  /** Returns whether it has seen anything new. */
  private sample(): boolean {
    const { rig, traveller } = this;
    const { simulation, scene } = rig;
    const { hash, hasNaN } = scan(simulation);
    if (hasNaN) this.run(checkNumbers);
    const { spot: parent, moves } = this;
    this.spot = { parent, moves, tick: simulation.tick, scene, hash, from: traveller.from };
    this.moves = [];
    const hasRested = [...parent.moves.slice(-1), ...moves].every(isIdle);
    const sight = this.observer.see(simulation, hasRested);
    const { area, hero, size } = sight;
    this.sight = sight;
    if (hero) {
      const squares = this.positions.get(area) ?? new Map();
      this.positions.set(area, squares.set(hero.fact.value, hero.position));
    }
    const known = this.archive.size;
    const isNew = this.archive.add(sight, this.hooks.hint(rig), this.spot);
    this.hasNews ||= isNew;
    traveller.stateSize = size;
    if (this.archive.size > known && (isNew || !hero)) traveller.mark(this.spot);
    if (isNew || this.random.chance(0.3)) this.draw(this.random.chance(0.3));
    return isNew;
  }

  /** A known crash in `draw` harms nothing, so play goes on. A `draw` that changes things ends the outing. */
  private draw(isWatched: boolean): void {
    const { investigator } = this;
    if (investigator.isDrawImpure) return;
    try {
      this.run(isWatched ? checkDrawIsPure : checkDraw);
    } catch (error) {
      if (!investigator.knows(error) && !needsPage(error)) throw error;
      this.check = undefined;
    }
  }

  private run(check: Check): void {
    this.check = check;
    check(this.rig);
    this.check = undefined;
  }

  private readonly checkGoal: Check = (rig) => {
    if (this.hooks.isWon(rig)) throw new Broken('The game is won.');
  };

  private async meet(error: unknown): Promise<void> {
    const { investigator, check, spot } = this;
    if (needsPage(error)) this.needs.add((error as Error).message);
    if (needsPage(error) || investigator.knows(error)) return;
    const moves = [...movesTo(spot), ...this.moves];
    if (check === this.checkGoal) {
      this.winning = await investigator.shorten(moves, error, check);
      if (this.winning) return;
    } else if (await investigator.confirm(moves, check)) return;

    if (!investigator.isErratic) {
      const { from } = this.traveller;
      await this.investigate({ ...spot, parent: spot, moves: this.moves, hash: NaN, from });
    }
    if (!investigator.isErratic) return;
    if (check === this.checkGoal) this.winning = moves;
    else await investigator.takeOnTrust(moves, error);
  }

  private async audit(spot: Spot): Promise<void> {
    const { investigator, rig } = this;
    if (investigator.isDrawImpure && spot.tick > 0) await this.drawLast();
    const isDue =
      this.auditTicks <= Math.max(AUDITS * this.ticks, Math.min(EARLY_AUDITS, this.ticks / 3)) &&
      this.ticks + spot.tick <= this.budget;
    if (!isDue || investigator.isErratic || !spot.parent) return;
    this.auditTicks += spot.tick;
    this.ticks += spot.tick;
    const failure = await investigator.play(movesTo(spot));
    if (failure || scan(rig.simulation).hash !== spot.hash) await this.investigate(spot);
    else if (spot.from) this.traveller.judge(spot.from, true);
  }

  /** Where `draw` changes the game, it is run only as an outing ends. */
  private async drawLast(): Promise<void> {
    try {
      this.run(checkDrawIsPure);
    } catch (error) {
      await this.meet(error);
    }
  }

  /** The way to a spot has not led there again. Finds out why, and forgets what cannot be trusted. */
  private async investigate(spot: Spot): Promise<true> {
    const { investigator, traveller, archive } = this;
    const path = pathTo(spot);
    const moves = movesTo(spot);
    let passed = 0;
    await investigator.play(moves, ({ simulation }) => {
      if (simulation.tick !== path[passed]?.tick) return;
      if (scan(simulation).hash !== path[passed].hash) throw new Broken();
      passed++;
    });
    const wrong = path[passed];
    // If all is well from the start, then the way back was at fault.
    const culprit = wrong ? wrong.from : traveller.from;
    archive.forget(wrong ?? spot);
    if ((wrong || !culprit) && (await investigator.explain(moves))) {
      if (!investigator.isErratic && path[0]) archive.forget(path[0]);
    } else if (culprit) {
      traveller.judge(culprit, false);
    } else if (!investigator.isDrawImpure) {
      investigator.isErratic = true;
      const [changed] = this.modules.findChanges();
      const cause = changed
        ? `Play changes ${changed.path} in ${changed.file}. Keep it in ctx.shared.`
        : "Look for a module's variable, or a clock.";
      const message = `The game does not replay: its first run differs from later ones. ${cause}`;
      await investigator.add(movesTo(wrong ?? spot), message);
    }
    return true;
  }
}
