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

/** What a game may tell the bot. In a scene where one of these has only ever thrown, as one with another state, it does not apply. */
export interface Guidance<State = unknown> {
  /** How far the game has got. The bot spends over half its time where this is highest. */
  hint?(game: PlaytestGame<State>): number | undefined;
  /** Whether the game is won. */
  goal?(game: PlaytestGame<State>): boolean;
  /** What must hold after every tick, each by a name such as 'the hero stays on the map'. */
  rules?: Record<string, (game: PlaytestGame<State>) => boolean>;
}

type Hook = (game: PlaytestGame<never>) => unknown;

const isRule = (name: string): boolean => name.startsWith('The rule');

export class Hooks {
  /** For each that has been asked, and each scene: whether it has ever answered there, or else what it threw. */
  private readonly outcomes = new Map<string, Map<string, true | { cause: unknown }>>();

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
      const title = `The rule "${name}"`;
      if (this.ask(title, rule, rig) === false) throw new Broken(`${title} is broken.`);
    }
  };

  /** One that has only ever thrown is mistaken, and must not pass for one that holds. */
  checkAnswered(): void {
    for (const [name, byScene] of this.outcomes) {
      const [first] = byScene.values();
      if (first === true || [...byScene.values()].includes(true)) continue;
      const cause = messageOf(first.cause);
      throw new Error(`${name} threw in every scene that was reached: ${cause}`, first);
    }
  }

  /** Where the rules have not been checked. */
  notes(): string[] {
    return [...this.outcomes].flatMap(([name, byScene]) => {
      const scenes = [...byScene.keys()].filter((scene) => byScene.get(scene) !== true);
      return isRule(name) && scenes.length > 0
        ? `${name} throws in ${scenes.join(', ')}, so it was not checked there.`
        : [];
    });
  }

  private ask(name: string, hook: Hook | undefined, { scene, simulation }: Rig): unknown {
    if (!hook) return undefined;
    const { state, shared, tick } = simulation;
    if (!this.outcomes.has(name)) this.outcomes.set(name, new Map());
    const byScene = this.outcomes.get(name)!;
    try {
      const answer = hook({ scene, state: state as never, shared, tick });
      byScene.set(scene, true);
      return answer;
    } catch (cause) {
      if (byScene.get(scene) !== true) byScene.set(scene, { cause });
      else if (isRule(name)) {
        throw new Broken(`${name} throws, in a scene where it has held: ${messageOf(cause)}`);
      }
    }
  }
}
