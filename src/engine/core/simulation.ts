/**
 * A running game without a screen: the scene stack, stepped one tick at a time. It is a function
 * of its seed and of what its host hands it.
 *
 *     const simulation = new Simulation(definition, host, outside, seed);
 *     simulation.start();
 *     simulation.step();
 */
import { createRandom, type Random } from '../math/random';
import { createAssets } from './assets';
import { createAudio, type Audio } from './audio';
import type { Definition } from './definition';
import { unknownName } from './errors';
import type { Host, Outside } from './host';
import { createInput, type Input, type InputSource } from './input';
import type { Context, Scene } from './scene';
import { createView } from './view';

/** A scene on the stack. */
export interface ActiveScene {
  name: string;
  params: unknown;
  ctx: Context;
  scene: Scene;
}

/** Scenes may pass straight on to others as they start, but not for ever. */
const MOST_CHANGES_A_TICK = 100;

export class Simulation implements InputSource {
  tick = 0;
  /** A new list after each change, bottom scene first. */
  stack: readonly ActiveScene[] = [];
  readonly before: InputSource['before'];
  readonly random: Random;
  private readonly input: Input;
  private readonly audio: Audio;
  private readonly changes: (() => void)[] = [];

  constructor(
    readonly definition: Definition,
    readonly host: Host,
    readonly outside: Outside,
    seed: number,
  ) {
    const { actions = {} } = definition;
    this.before = { held: outside.held, pointer: outside.pointer, pointers: outside.pointers };
    this.random = createRandom(seed);
    this.input = createInput(this, () => actions);
    this.audio = createAudio(host);
  }

  /** The state of the top scene. */
  get state(): unknown {
    return this.stack.at(-1)?.scene.state;
  }

  /** Starts the definition's first scene. */
  start(): void {
    this.enter(Object.keys(this.definition.scenes)[0], undefined, []);
    this.changeScenes();
  }

  step(): void {
    const { before, outside } = this;
    before.held = outside.held;
    before.pointer = outside.pointer;
    before.pointers = outside.pointers;
    Object.assign(outside, this.host.poll());
    this.stack[this.stack.length - 1].scene.update?.();
    this.tick++;
    this.changeScenes();
  }

  private changeScenes(): void {
    for (let count = 0; this.changes.length > 0; count++) {
      if (count > MOST_CHANGES_A_TICK) {
        throw new Error(
          `The scene "${this.stack.at(-1)?.name}" keeps changing scene as it starts.`,
        );
      }
      this.changes.shift()!();
    }
  }

  private enter(name: string, params: unknown, below: readonly ActiveScene[]): void {
    const ctx = this.createContext();
    const scene = this.definition.scenes[name](ctx, params);
    if (typeof scene?.draw !== 'function') {
      throw new Error(`The scene "${name}" must return an object with a draw(g) method.`);
    }
    this.stack = [...below, { name, params, ctx, scene }];
  }

  private request(name: string, params: unknown, keepsStack: boolean): void {
    const { scenes } = this.definition;
    if (!Object.hasOwn(scenes, name)) {
      throw unknownName('scene', name, Object.keys(scenes), 'Declare it in "scenes".');
    }
    this.changes.push(() => this.enter(name, params, keepsStack ? this.stack : []));
  }

  private createContext(): Context {
    const { outside } = this;
    const tick = (): number => this.tick;
    const ctx: Context = {
      get width() {
        return outside.width;
      },
      get height() {
        return outside.height;
      },
      get tick() {
        return tick();
      },
      get focused() {
        return outside.focused;
      },
      input: this.input,
      random: this.random,
      audio: this.audio,
      assets: createAssets(this.host, outside),
      view: (options) => createView(outside, options),
      pixi: (create) => ({ create, owner: ctx }),
      go: (name, params) => this.request(name, params, false),
      push: (name, params) => this.request(name, params, true),
      pop: () => {
        this.changes.push(() => {
          if (this.stack.length > 1) this.stack = this.stack.slice(0, -1);
        });
      },
    };
    return ctx;
  }
}
