/**
 * Has a bot play a game under Node, and says what went wrong. README.md follows an example through it.
 *
 *     const { faults } = await playtest(game, { ticks: 100_000 });
 *     expect(faults.map(({ message }) => message)).toEqual([]);
 */
import { checkRange } from '../../base/checks';
import type { Point } from '../../base/geometry';
import { seedOf } from '../../base/random';
import type { Definition } from '../../core/definition';
import { goOffline } from '../../replay/offline';
import type { StartAt } from '../start';
import { Explorer } from './explorer';
import { Hooks, type Guidance } from './hooks';
import { Investigator, type Fault } from './investigator';
import { Rig } from './rig';

/** What `playtest` takes. */
export interface PlaytestOptions<State = unknown> extends Guidance<State>, StartAt {
  /** The most ticks to play, going back included; 300,000 by default, or no limit if `seconds` is given. */
  ticks?: number;
  /** The most real time to take, but for the shrinking of a last fault. */
  seconds?: number;
  /** Of the bot, and of a game that has none of its own; 1 by default. */
  seed?: number | string;
  /** Called a few times a second. */
  onProgress?(report: PlaytestReport): void;
}

/** What a playtest has found. */
export interface PlaytestReport {
  faults: Fault[];
  /** How many were played. */
  ticks: number;
  /** The names of the scenes that did and did not start. */
  reached: string[];
  unreached: string[];
  /** Where the hero has been, by scene and room. */
  positions: Record<string, Point[]>;
  /** The text of a replay file that reaches the goal, if the bot has. */
  solution: string | undefined;
  /** What has held the bot back, in sentences. */
  notes: string[];
}

const MILLISECONDS_BETWEEN_PAUSES = 200;

/** Explores a game by its actions and pointer. It makes no request, and its saves are its own. */
export async function playtest<State = unknown>(
  definition: Definition,
  options: PlaytestOptions<State> = {},
): Promise<PlaytestReport> {
  const {
    seconds = Infinity,
    ticks = seconds < Infinity ? Infinity : 300_000,
    onProgress,
  } = options;
  checkRange('ticks', ticks, 0, seconds < Infinity ? Infinity : Number.MAX_SAFE_INTEGER);
  checkRange('seconds', seconds, 0, Infinity);
  const seed = seedOf(options.seed ?? 1);
  const deadline = performance.now() + 1000 * seconds;
  const hooks = new Hooks(options);
  const rig = new Rig(definition, seedOf(definition.seed ?? seed), options);
  const investigator = new Investigator(rig, definition.id, pause);
  const explorer = new Explorer(rig, investigator, hooks, Math.floor(ticks), seed);
  let solution: string | undefined;
  let nextPause = 0;

  function report(): PlaytestReport {
    const scenes = Object.keys(definition.scenes);
    const areas = [...explorer.positions].map(([area, squares]) => [area, [...squares.values()]]);
    return {
      faults: [...investigator.faults],
      ticks: explorer.ticks,
      reached: scenes.filter((name) => rig.reached.has(name)),
      unreached: scenes.filter((name) => !rig.reached.has(name)),
      positions: Object.fromEntries(areas),
      solution,
      notes: [
        ...hooks.notes(),
        ...[...explorer.needs].map(
          (need) =>
            `The bot has no page, and stopped where ${need}. Put such calls in ctx.request.`,
        ),
        ...[...explorer.traveller.inexact]
          .filter((scene) => areas.some(([area]) => `${area} `.startsWith(`${scene} `)))
          .map(
            (scene) =>
              `The scene "${scene}" keeps something outside its state, so the bot goes back there by playing from earlier, which is slower.`,
          ),
      ],
    };
  }

  async function pause(): Promise<void> {
    if (performance.now() < nextPause) return;
    onProgress?.(report());
    await new Promise((wake) => setTimeout(wake));
    nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
  }

  const goOnline = goOffline();
  try {
    rig.startAt(options);
    while (
      explorer.ticks < Math.floor(ticks) &&
      performance.now() < deadline &&
      (await explorer.explore())
    ) {
      if (explorer.winning) solution ??= await investigator.record(explorer.winning);
      await pause();
    }
    rig.close();
    // Whatever the game has left to promises is still offline.
    await new Promise((wake) => setTimeout(wake));
  } finally {
    goOnline();
  }
  hooks.checkAnswered();
  return report();
}
