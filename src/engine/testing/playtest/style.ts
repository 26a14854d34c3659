/**
 * The choices that last for one outing, such as whether to use an action. Those that have found most for
 * their ticks are made more often, so the bot learns to leave "restart" alone, and to tap in a menu.
 */
import type { Random } from '../../base/random';

interface Record {
  finds: number;
  ticks: number;
  outings: number;
}

/** An option counts as average until it has had about this many finds. */
const PRIOR_FINDS = 8;
/** What is left of a record after each outing that it is in. */
const MEMORY = 0.99;

const MAX_FAVOURITES = 20;

export class Style {
  /** Whether the outing is for new ground. What finds that is learnt apart from what finds anything else. */
  isForGround = false;
  private readonly records = new Map<string, Record[]>();
  private chosen = new Map<string, number>();
  /** The latest styles that have found something, and the one that this outing takes after. */
  private favourites: Map<string, number>[] = [];
  private model: Map<string, number> | undefined;

  constructor(private readonly random: Random) {}

  /** The same for one name until the outing ends. List an option twice to make it likelier. */
  choose<Option>(what: string, options: readonly Option[]): Option {
    const name = `${this.isForGround} ${what}`;
    if (!this.chosen.has(name)) {
      const records =
        this.records.get(name) ?? options.map(() => ({ finds: 0, ticks: 0, outings: 0 }));
      const sum = (key: keyof Record): number => records.reduce((all, one) => all + one[key], 1);
      const mean = sum('finds') / sum('ticks');
      const weightOf = ({ finds, ticks, outings }: Record): number => {
        const gain = (finds + PRIOR_FINDS) / (ticks * mean + PRIOR_FINDS);
        // The ticks are shared out, and not the outings.
        const length = (ticks + sum('ticks') / sum('outings')) / (outings + 1);
        return (0.05 + gain ** 3) / length;
      };
      this.records.set(name, records);
      const inherited = this.random.chance(0.85) ? this.model?.get(name) : undefined;
      this.chosen.set(name, inherited ?? records.indexOf(this.random.weighted(records, weightOf)));
    }
    return options[this.chosen.get(name)!];
  }

  /** Chooses all afresh, in the middle of an outing. */
  vary(): void {
    this.chosen = new Map();
    this.model = undefined;
  }

  /** Call as an outing ends. */
  learn(finds: number, ticks: number, hasNews: boolean): void {
    for (const [name, option] of this.chosen) {
      const record = this.records.get(name)![option];
      record.finds = MEMORY * record.finds + Math.min(finds, 8);
      record.outings = MEMORY * record.outings + 1;
      record.ticks = MEMORY * record.ticks + ticks;
    }
    const { random } = this;
    if (hasNews) this.favourites = [this.chosen, ...this.favourites.slice(0, MAX_FAVOURITES)];
    this.chosen = new Map();
    this.model =
      this.favourites.length > 0 && random.chance(0.7) ? random.pick(this.favourites) : undefined;
  }
}
