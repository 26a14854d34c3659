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
import { isEqual } from '../base/json';
import { createRandom, type Random } from '../base/random';
import type { Draw } from '../draw/draw';
import { BindingTable, type Table } from '../input/bindings';
import { isControl } from '../input/controls';
import { createInput, type Input, type InputSource } from '../input/input';
import { heldOneMore, pressesOf, type Presses } from '../input/state';
import { createAssets } from './assets';
import { createAudio, type GameAudio } from './sound/audio';
import { createContext, type SceneChange } from './context';
import { CURTAIN, drawCurtain, stepCurtain, type Curtain } from './transition';
import type { Definition } from './definition';
import { applyChanges, type Host, type Outside } from './host';
import { createLanguage } from './language';
import { STEADY, type Pace } from './pace';
import { Requests } from './requests';
import { createSaves, type ImportResult, type Saves, type Slot } from './saves';
import { stateOf, type Context, type Scene } from './scene';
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
  /** How the import of a save file went, if one ended meanwhile. */
  missedImport?: ImportResult;
}

/** Scenes may pass straight on to others as they start, but not for ever. */
const MAX_CHANGES_PER_TICK = 100;

/** The player's changes to the definition's `actions`. */
const BINDINGS: Slot<Table> = { name: 'pixelfit.controls', version: 1, defaults: {} };

function isSamePush(a: SceneChange, b: SceneChange): boolean {
  return a.kind === 'push' && b.kind === 'push' && a.name === b.name && isEqual(a.params, b.params);
}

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
  /** What `ctx.shared` has made, by name. */
  readonly shared = new Map<string, object>();
  private readonly inputSource: InputSource;
  readonly input: Input;
  readonly saves: Saves;
  /** Scene changes that wait for the end of the tick. */
  readonly sceneChanges: SceneChange[] = [];
  /** By the name of a scene, the actions that it has ever asked about. */
  private readonly actionsRead: Record<string, Set<string>> = Object.create(null);
  private starting: Running | undefined;
  private drawing = false;
  private imported: ImportResult | null = null;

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
    this.saves = createSaves(host.saves, outside, () => this.imported, this.checkNotDrawing);
    this.inputSource = {
      now: outside,
      before: pressesOf(outside),
      beforeCover: undefined,
      bindings: new BindingTable(definition.actions ?? {}, {
        read: () => this.saves.read(BINDINGS),
        write: (changed) => this.saves.write(BINDINGS, changed),
      }),
      touch: definition.touch ?? [],
      rumble: host.rumble,
      listening: { toAll: false, toWheel: false },
      onRead: (action) => this.noteRead(action),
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

  private get curtain(): Curtain | undefined {
    return this.shared.get(CURTAIN) as Curtain | undefined;
  }

  /** Draws what goes over all scenes. */
  readonly drawOver = (g: Draw): void => drawCurtain(g, this.curtain);

  /** Ends every scene and starts this one; the definition's first by default. */
  start(name = Object.keys(this.definition.scenes)[0], params?: unknown): void {
    this.plan({ kind: 'go', name, params });
    this.changeScenes();
  }

  step(): void {
    const { inputSource, outside } = this;
    inputSource.before = pressesOf(outside);
    inputSource.listening = { toAll: false, toWheel: false };
    applyChanges(outside, this.host.poll());
    outside.heldFor = heldOneMore(outside);
    if (outside.answers) this.requests.take(outside.answers);
    if (outside.imported?.ok) this.takeSaveFile(outside.imported);
    const top = this.stack[this.stack.length - 1];
    inputSource.beforeCover = top.inputWhenCovered;
    this.imported = outside.imported ?? top.missedImport ?? null;
    top.inputWhenCovered = undefined;
    top.missedImport = undefined;
    this.pace = STEADY;
    const { curtain } = this;
    const isLeaving = curtain?.next !== undefined;
    const next = curtain && stepCurtain(curtain);
    if (next) this.plan({ kind: 'go', ...next });
    if (!isLeaving) {
      stepTasks(top.tasks);
      top.scene.update?.();
    }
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
    return bindings.bound.has(control) || (listening.toWheel && control.startsWith('Wheel'));
  }

  /** Where the player is typing, if the game is taking text. */
  get typingAt(): Rect | undefined {
    return this.inputSource.listening.typingAt;
  }

  /** Whether the top scene has a use for an action, and so for its touch control. */
  uses(action: string): boolean {
    return this.actionsRead[this.stack.at(-1)?.name ?? '']?.has(action) ?? false;
  }

  private noteRead(action: string): void {
    const top = this.stack.at(-1);
    // It may be a covered scene that is drawing.
    if (!top || (this.drawing && this.stack.length > 1)) return;
    this.actionsRead[top.name] ??= new Set();
    this.actionsRead[top.name].add(action);
  }

  private takeSaveFile(imported: ImportResult): void {
    for (const active of this.stack) active.missedImport = imported;
    this.inputSource.bindings.reload();
    this.audio.reload();
    this.language.reload();
    if (imported.restarts) this.start();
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
  enter(name: string, params: unknown): void {
    this.checkName(name);
    const below = this.stack.at(-1);
    if (below) below.inputWhenCovered ??= pressesOf(this.outside);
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
    this.stack = [...this.stack, { name, params, ctx, scene, tasks }];
    onStarted?.();
  }

  /** Ends scenes, from the top down, until this many are left. */
  leave(depth = 0): void {
    while (this.stack.length > depth) {
      const { scene } = this.stack.at(-1)!;
      this.stack = this.stack.slice(0, -1);
      scene.exit?.();
    }
  }

  checkName(name: string): void {
    const { scenes } = this.definition;
    if (!Object.hasOwn(scenes, name)) {
      throw unknownName('scene', name, Object.keys(scenes), 'Declare it in "scenes".');
    }
  }

  plan(change: SceneChange): void {
    this.checkNotDrawing(`ctx.${change.kind}`);
    if (change.kind !== 'pop') this.checkName(change.name);
    // A `go` ends every scene, so those that earlier changes would start need not start at all.
    if (change.kind === 'go') this.sceneChanges.length = 0;
    if (!this.sceneChanges.some((waiting) => isSamePush(waiting, change))) {
      this.sceneChanges.push(change);
    }
  }

  private apply(change: SceneChange): void {
    this.inputSource.listening.typingAt = undefined;
    if (change.kind === 'go') this.leave();
    if (change.kind !== 'pop') return this.enter(change.name, change.params);
    if (this.stack.length <= 1) return;
    this.leave(this.stack.length - 1);
    this.stack.at(-1)!.scene.resume?.(change.result);
  }
}
