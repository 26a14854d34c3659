/**
 * A running game without a screen: the scene stack, stepped one tick at a time. It is a function
 * of its seed and of what its host hands it.
 *
 *     const simulation = new Simulation(definition, host, outside, seed);
 *     simulation.start();
 *     simulation.step();
 */
import { unknownName } from '../base/errors';
import type { Rect } from '../base/geometry';
import { createRandom, type Random } from '../base/random';
import type { Draw } from '../draw/draw';
import { BindingTable, type Table } from '../input/bindings';
import { isControl } from '../input/controls';
import { createInput, type Input, type InputSource } from '../input/input';
import { followMashing } from '../input/mashing';
import { heldOneMore, pressesOf, type Presses } from '../input/state';
import { actionsOf, type TouchControl } from '../input/touch';
import { createAssets } from './assets';
import { createAudio, type GameAudio } from './sound/audio';
import { createContext } from './context';
import type { Definition } from './definition';
import { applyChanges, type Host, type Outside } from './host';
import { createLanguage } from './language';
import { STEADY, type Pace } from './pace';
import { Requests } from './requests';
import { createScreen, type Screen } from './screen';
import { createSaves, type Saves, type Slot } from './slots';
import { stateOf, type Context, type Scene } from './scene';
import { withChange, type SceneChange, type Transition } from './scene-change';
import { stepTasks, type Running } from './tasks';

/** A scene on the stack. */
export interface ActiveScene {
  name: string;
  params: unknown;
  ctx: Context;
  scene: Scene;
  tasks: Running;
  /** What was held when another scene covered it, until its next tick. */
  inputWhenCovered?: Presses;
  /** The touch controls that showed then. */
  touchWhenCovered?: readonly TouchControl[];
  /** The place in the stack of the scene that gets its result. */
  opener: number;
}

/** Scenes may pass straight on to others as they start, but not for ever. */
const MAX_CHANGES_PER_TICK = 100;

/** The player's changes to the definition's `actions`. */
const BINDINGS: Slot<Table> = { name: 'pixelfit.controls', version: 1, defaults: {} };

export class Simulation {
  tick = 0;
  /** When the next tick is to come. */
  pace: Pace = STEADY;
  /** A new list after each change, bottom scene first. */
  stack: readonly ActiveScene[] = [];
  readonly random: Random;
  readonly audio: GameAudio;
  readonly language: ReturnType<typeof createLanguage>;
  readonly requests: Requests;
  /** The objects of `ctx.shared`, by name. */
  readonly shared = new Map<string, object>();
  private readonly inputSource: InputSource;
  readonly input: Input;
  readonly saves: Saves;
  readonly screen: Screen;
  /** Scene changes that wait for the end of the tick. */
  sceneChanges: SceneChange[] = [];
  transition: Transition | undefined;
  /** The touch controls that show. */
  private touch: readonly TouchControl[] = [];
  private starting: Running | undefined;
  private drawing = false;

  constructor(
    readonly definition: Definition,
    readonly host: Host,
    readonly outside: Outside,
    seed: number,
  ) {
    this.random = createRandom(seed);
    const { next } = this.random;
    this.random.next = () => {
      this.checkNotDrawing('ctx.random');
      return next();
    };
    this.saves = createSaves(host.saves, outside, this);
    this.screen = createScreen(host.screen, outside, this.saves, this.checkNotDrawing);
    this.inputSource = {
      now: outside,
      before: pressesOf(outside),
      beforeCover: undefined,
      bindings: new BindingTable(definition.actions ?? {}, {
        read: () => this.saves.read(BINDINGS),
        write: (changed) => this.saves.write(BINDINGS, changed),
      }),
      touch: definition.touch ?? [],
      rumble: (...rumble) => {
        this.checkNotDrawing('rumble');
        if (this.screen.rumble) host.rumble(...rumble);
      },
      listening: { actions: new Set() },
    };
    this.input = createInput(this.inputSource) as Input;
    this.audio = createAudio(host.audio, host.library, outside, this.saves, this);
    const { load } = createAssets(host, outside);
    this.language = createLanguage(definition.languages, outside, this.saves, load as never);
    this.requests = new Requests(host.request);
  }

  /** The state of the top scene. */
  get state(): unknown {
    const scene = this.stack.at(-1)?.scene;
    return scene && (scene.state ?? stateOf(scene));
  }

  /** Of the scene whose body is running, or else of the top one. */
  get tasks(): Running {
    return this.starting ?? this.stack.at(-1)?.tasks ?? [];
  }

  /** Draws what goes over all scenes. */
  readonly drawOver = (g: Draw): void => this.transition?.draw(g);

  /** Ends every scene and starts this one; the definition's first by default. */
  start(name = Object.keys(this.definition.scenes)[0], params?: unknown): void {
    this.plan({ kind: 'go', name, params });
    this.changeScenes();
  }

  step(): void {
    const { inputSource, outside } = this;
    inputSource.before = pressesOf(outside);
    inputSource.listening = { actions: new Set() };
    const changes = this.host.poll();
    applyChanges(outside, changes);
    outside.heldFor = heldOneMore(outside);
    followMashing(outside, inputSource.bindings.current);
    if (outside.answers) this.requests.take(outside.answers);
    if (outside.imported?.restarts) this.startAfresh(changes?.saves);
    this.pace = STEADY;
    const isLeaving = this.transition?.next !== undefined;
    this.stepTransition();
    if (!isLeaving) this.updateTop();
    this.tick++;
    this.changeScenes();
  }

  /** Runs `draw`, during which the calls that change the game are errors. */
  whileDrawing(draw: () => void): void {
    const { drawing } = this;
    this.drawing = true;
    try {
      draw();
    } finally {
      this.drawing = drawing;
    }
  }

  readonly checkNotDrawing = (call: string): void => {
    if (!this.drawing) return;
    const other = call === 'ctx.random' ? ', or use createRandom(seed) for decoration' : '';
    throw new Error(
      `${call} cannot be used in draw, which runs any number of times. Move it to update${other}.`,
    );
  };

  /** Whether the game has a use for a control just now. */
  wants(control: string): boolean {
    const { listening, bindings } = this.inputSource;
    if (listening.typingAt) return false;
    if (listening.toAll) return isControl(control);
    return bindings.bound.has(control) || (control.startsWith('Wheel') && !!listening.toWheel);
  }

  /** Where the player is typing, if the game is taking text. */
  get typingAt(): Rect | undefined {
    return this.inputSource.listening.typingAt;
  }

  /** The actions that the last tick asked about. */
  get asked(): ReadonlySet<string> {
    return this.inputSource.listening.actions;
  }

  /** Whether an action's touch control should show. */
  showsTouch(action: string): boolean {
    return this.touch.some((control) => actionsOf(control).includes(action));
  }

  private updateTop(): void {
    const { inputSource } = this;
    const top = this.stack[this.stack.length - 1];
    inputSource.beforeCover = top.inputWhenCovered;
    top.inputWhenCovered = undefined;
    stepTasks(top.tasks);
    top.scene.update?.();
    const { forMenu, actions } = inputSource.listening;
    this.outside.wasPlay = !forMenu;
    this.touch = inputSource.touch.filter((control) => {
      // A stick takes much of the screen, and a pushed scene is seldom play.
      const mustBeAsked = forMenu || (this.stack.length > 1 && !('button' in control));
      return !mustBeAsked || actionsOf(control).some((action) => actions.has(action));
    });
  }

  private stepTransition(): void {
    const { transition } = this;
    if (!transition) return;
    transition.closed += transition.next ? 1 : -1;
    if (transition.closed <= 0) this.transition = undefined;
    else if (transition.next && transition.closed >= transition.ticks) {
      this.plan({ kind: 'go', ...transition.next });
    }
  }

  /** For an import or a restore. `recorded` is the new saves, in a replay. */
  private startAfresh(recorded: Outside['saves'] | undefined): void {
    this.leave();
    this.shared.clear();
    this.transition = undefined;
    this.host.saves.replace();
    for (const key in this.outside.saves) delete this.outside.saves[key];
    Object.assign(this.outside.saves, recorded);
    this.inputSource.bindings.reload();
    this.language.reload();
    this.audio.reload();
    this.audio.music = { music: null, fade: 0 };
    this.audio.api.music(null);
    this.start();
  }

  /** Makes the scene changes that wait. */
  changeScenes(): void {
    for (let count = 0; this.sceneChanges.length > 0; count++) {
      if (count > MAX_CHANGES_PER_TICK) {
        throw new Error(
          `The scene "${this.stack.at(-1)?.name}" keeps changing scene as it starts.`,
        );
      }
      this.apply(this.sceneChanges.shift()!);
    }
    this.audio.update();
  }

  /** Runs a scene's body, and puts it on top. */
  enter(name: string, params: unknown, opener = this.stack.length - 1): void {
    this.checkName(name);
    const below = this.stack.at(-1);
    if (below && !below.inputWhenCovered) {
      below.inputWhenCovered = pressesOf(this.outside);
      below.touchWhenCovered = this.touch;
    }
    const onStarted = this.host.onStart?.(name, params);
    const tasks: Running = [];
    const ctx = createContext(this, tasks);
    this.starting = tasks;
    const scene = this.definition.scenes[name](ctx, params);
    this.starting = undefined;
    if (typeof scene?.draw !== 'function') {
      const hint = scene instanceof Promise ? ' It cannot be async.' : '';
      throw new Error(`The scene "${name}" must return an object with a draw(g) method.${hint}`);
    }
    if (scene.update?.constructor.name === 'AsyncFunction') {
      throw new Error(
        `The update of the scene "${name}" cannot be async. Use ctx.request or ctx.run.`,
      );
    }
    this.stack = [...this.stack, { name, params, ctx, scene, tasks, opener }];
    onStarted?.();
  }

  /** Ends scenes, from the top down, until this many are left. */
  leave(depth = 0): void {
    while (this.stack.length > depth) {
      const { scene, tasks } = this.stack.at(-1)!;
      this.stack = this.stack.slice(0, -1);
      const { sceneChanges } = this;
      try {
        for (const task of tasks) task.cancel?.();
      } finally {
        // A cutscene's `finally` may go on to the next scene, but not once its own has been left.
        this.sceneChanges = sceneChanges;
        scene.exit?.();
      }
    }
  }

  checkName(name: string): void {
    const { scenes } = this.definition;
    if (!Object.hasOwn(scenes, name)) {
      throw unknownName('scene', name, Object.keys(scenes), 'Declare it in "scenes".');
    }
  }

  plan(change: SceneChange): void {
    this.checkNotDrawing(change.kind === 'transition' ? 'transitionTo' : `ctx.${change.kind}`);
    if (change.kind !== 'pop') this.checkName(change.name);
    this.sceneChanges = withChange(this.sceneChanges, change);
  }

  private apply(change: SceneChange): void {
    this.inputSource.listening.typingAt = undefined;
    this.outside.wasPlay = false;
    if (change.kind === 'pop') return this.pop(change.result);
    const { name, params } = change;
    if (change.kind === 'transition') {
      const { transition } = change;
      // One that is still opening turns back from where it is.
      const { closed = 0, ticks = 1 } = this.transition ?? {};
      transition.closed = Math.floor((closed / ticks) * transition.ticks);
      transition.next = { name, params };
      this.transition = transition;
    } else if (change.kind === 'push') {
      // If the scene that asked has ended meanwhile, the one below stands in for it.
      const opener = this.stack.findIndex(({ ctx }) => ctx === change.from);
      this.enter(name, params, opener < 0 ? undefined : opener);
    } else {
      if (this.transition) this.transition.next = undefined;
      this.outside.mashing = 0;
      this.leave();
      this.enter(name, params);
    }
  }

  private pop(result: unknown): void {
    if (this.stack.length <= 1) return;
    const { opener } = this.stack.at(-1)!;
    this.leave(this.stack.length - 1);
    this.touch = this.stack.at(-1)!.touchWhenCovered ?? [];
    this.stack[opener].scene.resume?.(result);
  }
}
