/**
 * Makes up moves. Pressing at random on each tick goes nowhere, so each outing has a style of its own:
 * some of the actions, each held and left alone for its own typical time.
 */
import type { Point } from '../../base/geometry';
import type { Random } from '../../base/random';
import type { Typed } from '../../input/state';
import { actionsOf } from '../../input/touch';
import type { Sight } from './observer';
import type { Move, Rig } from './rig';
import type { Style } from './style';

/** Actions are held together; or one at a time, as suits a maze; or tapped, as suits a menu. */
const MANNERS = ['together', 'together', 'singly', 'tapping', 'tapping'] as const;
/** In ticks. */
const MOVE_TICKS = [1, 2, 4, 8, 8, 8];
const POINTER_SPANS = [Infinity, Infinity, 2, 6, 30];
const DOWN_SPANS = [3, 10, 20, 60, 300];
const UP_SPANS = [2, 6, 15, 80];
const TAP_RATES = [0.3, 1, 1, 3];
const USES = [true, true, false];
/** Keys that cancel out, and so find no new ground together. */
const AXES = [/Arrow(Left|Right)/, /Arrow(Up|Down)/, /Key[AD]/, /Key[WS]/];
const ENTER: Typed = { key: 'Enter' };
const ODD_TEXTS = ['Ada', '7', ' ', '<é 猫😀"\\', 'W'.repeat(40)];
const ODD_KEYS: Typed[] = [...ODD_TEXTS, { key: 'Backspace' }, { key: 'Escape' }];
const ODD_TYPING: Typed[][] = [...ODD_KEYS.map((one) => [one]), ['Ada', ENTER], [ENTER]];

export class Player {
  private last: Move = { ticks: 0, actions: [] };
  /** By scene and action: the share of its latest presses that have opened another scene, as a pause button's do. */
  private readonly detours = new Map<string, number>();
  private pressed: string[] = [];
  private depth = 0;
  private takesDetours = false;

  constructor(
    private readonly rig: Rig,
    private readonly style: Style,
    private readonly random: Random,
  ) {}

  /** Starts an outing. `last` is the move that led here, which may be half of a jump. */
  begin(last: Move | undefined): void {
    this.last = last ?? { ticks: 0, actions: [] };
    this.pressed = [];
    this.takesDetours = this.random.chance(0.06);
  }

  next(sight: Sight | undefined): Move {
    const { random, last, rig } = this;
    const { length } = rig.simulation.stack;
    for (const key of this.pressed) {
      this.detours.set(key, 0.8 * (this.detours.get(key) ?? 0) + (length > this.depth ? 0.2 : 0));
    }
    this.depth = length;
    const manner = this.choose('manner', MANNERS);
    const ticks = manner === 'tapping' ? 1 : random.pick(MOVE_TICKS);
    const used = this.actions().filter((action) => {
      const isDetour = (this.detours.get(`${rig.scene} ${action}`) ?? 0) > 0.6;
      return this.choose(`use ${action}`, USES) && (!isDetour || this.takesDetours);
    });
    const spanOf = (action: string): number =>
      last.actions.includes(action)
        ? this.choose(`down ${action}`, DOWN_SPANS)
        : this.choose(`up ${action}`, UP_SPANS);
    const isFresh = (action: string): boolean => !last.actions.includes(action);
    let actions = used.filter(
      (action) => isFresh(action) === random.chance(ticks / spanOf(action)),
    );
    for (const axis of this.style.isForGround ? AXES : []) {
      const both = actions.filter((one) =>
        axis.test(Object(rig.simulation.definition.actions)[one]),
      );
      if (both.length > 1) actions.splice(actions.indexOf(both[this.choose(`${axis}`, [0, 1])]), 1);
    }
    if (manner === 'singly') {
      actions = random
        .shuffle(actions.some(isFresh) ? actions.filter(isFresh) : actions)
        .slice(0, 1);
    }
    if (manner === 'tapping' && used.length > 0) {
      // The same again needs a tick between.
      actions = [
        random.weighted(used, (action) => this.choose(`rate ${action}`, TAP_RATES)),
      ].filter(isFresh);
    }
    this.pressed = actions.filter(isFresh).map((action) => `${rig.scene} ${action}`);
    const isTyping = rig.simulation.typingAt && random.chance(this.choose('typing', [0.1, 0.4, 1]));
    this.last = {
      ticks,
      actions,
      pointer: this.point(this.choose('aim', [rig.drawn, sight ?? rig.drawn]).things, ticks),
      typed: isTyping
        ? this.type(this.choose('words', [rig.drawn, sight ?? rig.drawn]).words)
        : undefined,
    };
    return this.last;
  }

  private choose<Option>(name: string, options: readonly Option[]): Option {
    return this.style.choose(`${this.rig.scene} ${name}`, options);
  }

  /** Those that the top scene has ever asked about, and that a player has a way to press. */
  private actions(): string[] {
    const { simulation, scene, asked } = this.rig;
    const { actions, touch = [] } = simulation.definition;
    const touched: string[] = touch.flatMap(actionsOf);
    return [...(asked.get(scene) ?? [])].filter(
      (action) => Object(actions)[action].length > 0 || touched.includes(action),
    );
  }

  /** Mostly what the game has shown or holds: a word, the end of one, or two. */
  private type(words: string[]): Typed[] {
    const { random } = this;
    if (words.length === 0 || random.chance(this.choose('odd typing', [0.05, 0.3, 0.8]))) {
      return random.pick(ODD_TYPING);
    }
    const [word, other] = [random.pick(words), random.pick(words)];
    const end = word.slice(random.int(0, word.length));
    const text = random.pick([
      word,
      this.choose('text', [word, word.toLowerCase(), end, `${word} ${other}`.toLowerCase()]),
    ]);
    // A game may take each text for one letter.
    return [...text, ...this.choose<Typed[]>('ending', [[], [ENTER], [' ']])];
  }

  private point(things: readonly Point[], ticks: number): Move['pointer'] {
    const { random } = this;
    const span = this.choose('pointer', POINTER_SPANS);
    if (span === Infinity) return undefined;
    const { width, height, pointer } = this.rig.simulation.outside;
    let { x, y, down } = pointer;
    // It moves or it clicks, so that a press and its release are mostly in one place.
    if (random.chance(Math.min(0.6, ticks / span))) down = !down;
    else if (random.chance(down ? 0.2 : this.choose('roaming', [0.15, 0.8])) || !pointer.inside) {
      const shown = things.filter(({ x, y }) => x >= 0 && x < width && y >= 0 && y < height);
      const thing = shown.length > 0 && random.chance(0.75) ? random.pick(shown) : undefined;
      x = Math.floor(thing?.x ?? random.range(0, width));
      y = Math.floor(thing?.y ?? random.range(0, height));
    }
    return { x, y, down };
  }
}
