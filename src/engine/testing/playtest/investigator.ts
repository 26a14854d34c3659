/**
 * Looks into what the bot has met. It believes only what happens again when the moves are played from
 * the very start, so that a flaw in the bot's short cuts is never blamed on the game.
 */
import { messageOf } from '../../base/errors';
import { fileOf } from '../../replay/file';
import { differenceOf, leavesOf, type Leaves } from '../../replay/leaves';
import { placeOf } from '../place';
import { Endless } from '../watchdog';
import { checkDraw, checkDrawIsPure, describeDraw, DrawChanges, kindOf } from './checks';
import type { Check, Move, Rig } from './rig';
import { shrink, ticksOf, upTo } from './shrink';
import { scan } from './state';

/** Something that is wrong with a game. */
export interface Fault {
  message: string;
  /** The file and line that threw, if it is a crash. */
  place: string | undefined;
  /** The text of a replay file that ends there, and how long that is. */
  recording: string;
  ticks: number;
}

const TICKS_PER_CHECKSUM = 30;
const RERUNS = 20;

export class Investigator {
  readonly faults: Fault[] = [];
  /** Whether the game has been found to differ from run to run, or by how often it is drawn. */
  isErratic = false;
  isDrawImpure = false;
  private readonly kinds = new Set<string>();

  /** `pause` lets the rest of the program run, now and then. */
  constructor(
    private readonly rig: Rig,
    private readonly id: string,
    private readonly pause: () => Promise<void>,
  ) {}

  /** Plays from the start, until the game or `check` throws. */
  async play(
    moves: readonly Move[],
    check?: Check,
  ): Promise<{ error: unknown; end: number } | undefined> {
    const { rig } = this;
    await this.pause();
    try {
      rig.openFor(moves);
      rig.stopJournal();
      check?.(rig);
      rig.play(moves, () => check?.(rig));
    } catch (error) {
      return { error, end: rig.recording.end - rig.recording.checkpoints[0].tick };
    }
  }

  knows(error: unknown): boolean {
    return this.kinds.has(kindOf(error));
  }

  /** The shortest moves that it can find which end in the same way, or nothing if these do not. */
  async shorten(moves: Move[], error: unknown, check?: Check): Promise<Move[] | undefined> {
    const kind = kindOf(error);
    const endOf = async (some: Move[]): Promise<number | undefined> => {
      const outcome = await this.play(some, check);
      return outcome && kindOf(outcome.error) === kind ? outcome.end : undefined;
    };
    const end = await endOf(moves);
    return end === undefined ? undefined : shrink(upTo(moves, end), endOf);
  }

  /** Notes the first fault on the way of these moves. Returns whether there is one. */
  async confirm(moves: Move[], check?: Check): Promise<boolean> {
    const first = await this.play(moves, check);
    if (!first || this.knows(first.error)) return first !== undefined;
    this.kinds.add(kindOf(first.error));
    if (first.error instanceof Endless) {
      // Each try would take seconds, and a file that went into the loop would freeze the page.
      const where = `It is in "${this.rig.scene}", just after the replay's end.`;
      await this.add(upTo(moves, first.end - 1), `${first.error.message} ${where}`);
      return true;
    }
    const shortest = (await this.shorten(moves, first.error, check)) ?? upTo(moves, first.end);
    const { error } = (await this.play(shortest, check)) ?? first;
    let message = messageOf(error);
    if (error instanceof DrawChanges) {
      this.isDrawImpure = true;
      await this.play(shortest);
      message = describeDraw(this.rig);
    }
    await this.add(shortest, message, placeOf(error));
    return true;
  }

  /** Notes a fault that will not happen again to order, in a game that does not replay. */
  async takeOnTrust(moves: Move[], error: unknown): Promise<void> {
    this.kinds.add(kindOf(error));
    await this.add(moves, messageOf(error), placeOf(error));
  }

  /** For moves that have not gone the same way twice. Returns whether that is the game's fault. */
  async explain(moves: Move[]): Promise<boolean> {
    if (await this.findDivergence(moves, undefined)) return true;
    if (this.isDrawImpure) return false;
    await this.confirm(moves, checkDrawIsPure);
    return this.isDrawImpure || this.findDivergence(moves, checkDraw);
  }

  /** The text of a replay file. */
  async record(moves: readonly Move[], fault?: string): Promise<string> {
    const end = ticksOf(moves);
    await this.play(moves, ({ simulation: { tick }, timeline }) => {
      if (tick % TICKS_PER_CHECKSUM === 0 || tick === end) timeline.check();
    });
    return fileOf({ ...this.rig.recording, fault }, this.id);
  }

  async add(moves: Move[], message: string, place?: string): Promise<void> {
    const recording = await this.record(moves, message);
    this.faults.push({ message, place, ticks: ticksOf(moves), recording });
  }

  /** Plays twice, the second time with `other` after each tick, and notes a fault if the runs differ. */
  private async findDivergence(moves: Move[], other: Check | undefined): Promise<boolean> {
    const endOf = async (some: Move[]): Promise<number | undefined> => {
      const [a, b] = [await this.trace(some, undefined), await this.trace(some, other)];
      const tick = a.findIndex((hash, at) => at < b.length && hash !== b[at]);
      return tick < 0 ? undefined : tick;
    };
    const end = await endOf(moves);
    if (end === undefined) return false;
    const shortest = await shrink(upTo(moves, end), endOf);
    // Two runs of chance may well agree, so chance is ruled out before `draw` is blamed.
    const first = await this.leavesAfter(shortest);
    let path: string | undefined;
    for (let run = 0; run < RERUNS && !path; run++) {
      path = differenceOf(first, await this.leavesAfter(shortest));
    }
    const isByDraw = other !== undefined && path === undefined;
    if (isByDraw) path = differenceOf(first, await this.leavesAfter(shortest, other));
    this.isDrawImpure ||= isByDraw;
    this.isErratic ||= !isByDraw;
    const message = isByDraw
      ? `${path ?? 'the state'} depends on how often draw runs, which must change nothing.`
      : `the same input gives another ${path ?? 'state'}. Look for Math.random, a clock, or a module's variable.`;
    await this.add(shortest, `The game does not replay: ${message}`);
    return true;
  }

  private async trace(moves: Move[], check: Check | undefined): Promise<number[]> {
    const hashes: number[] = [];
    await this.play(moves, (rig) => {
      hashes.push(scan(rig.simulation).hash);
      check?.(rig);
    });
    return hashes;
  }

  private async leavesAfter(moves: Move[], check?: Check): Promise<Leaves> {
    await this.play(moves, check);
    return leavesOf(this.rig.simulation);
  }
}
