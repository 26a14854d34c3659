/** What a game may tell the bot: a hint, a goal and rules. */
import { checkFunction } from '../../base/checks';
import { messageOf } from '../../base/errors';
import { Broken } from './checks';
import type { Rig } from './rig';

/** A game, as a hint, a goal or a rule sees it. */
export interface PlaytestGame<State = unknown> {
  /** The name and the state of the top scene. */
  readonly scene: string;
  readonly state: State;
  /** What `ctx.shared` has made, by name. */
  readonly shared: ReadonlyMap<string, object>;
  readonly tick: number;
}

/** What a game may tell the bot. Where one of these throws, as in a scene with another state, it does not apply. */
export interface Guidance<State = unknown> {
  /** How far the game has got. The bot spends over half its time where this is highest. */
  hint?(game: PlaytestGame<State>): number | undefined;
  /** Whether the game is won. */
  goal?(game: PlaytestGame<State>): boolean;
  /** What must hold after every tick, each by a name such as 'the hero stays on the map'. */
  rules?: Record<string, (game: PlaytestGame<State>) => boolean>;
}

type Hook = (game: PlaytestGame<never>) => unknown;

export class Hooks {
  /** For each that has been asked: whether it has ever answered, or else what it threw. */
  private readonly outcomes = new Map<string, true | { cause: unknown }>();

  constructor(private readonly guidance: Guidance<never>) {
    const { hint, goal, rules = {} } = guidance;
    for (const [name, hook] of Object.entries({ hint, goal })) if (hook) checkFunction(name, hook);
    for (const [name, rule] of Object.entries(rules)) checkFunction(`rules.${name}`, rule);
  }

  hint(rig: Rig): number | undefined {
    const hint = this.ask('The hint', this.guidance.hint, rig);
    return Number.isFinite(hint) ? (hint as number) : undefined;
  }

  isWon(rig: Rig): boolean {
    return Boolean(this.ask('The goal', this.guidance.goal, rig));
  }

  readonly checkRules = (rig: Rig): void => {
    for (const [name, rule] of Object.entries(this.guidance.rules ?? {})) {
      if (this.ask(`The rule "${name}"`, rule, rig) === false) {
        throw new Broken(`The rule "${name}" is broken.`);
      }
    }
  };

  /** One that has only ever thrown is mistaken, and must not pass for one that holds. */
  checkAnswered(): void {
    for (const [name, outcome] of this.outcomes) {
      if (outcome === true) continue;
      throw new Error(
        `${name} threw in every scene that was reached: ${messageOf(outcome.cause)}`,
        outcome,
      );
    }
  }

  private ask(name: string, hook: Hook | undefined, { scene, simulation }: Rig): unknown {
    if (!hook) return undefined;
    const { state, shared, tick } = simulation;
    try {
      const answer = hook({ scene, state: state as never, shared, tick });
      this.outcomes.set(name, true);
      return answer;
    } catch (cause) {
      if (!this.outcomes.has(name)) this.outcomes.set(name, { cause });
    }
  }
}
