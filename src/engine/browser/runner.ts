/**
 * Runs one game in a page: loads it, then on each animation frame ticks, draws and shows it.
 * `startGame` is its public face, and the dev server extends it.
 */
import fontAssets from 'virtual:font';
import { messageOf } from '../base/errors';
import type { Size } from '../base/geometry';
import { seedOf } from '../base/random';
import { createClock } from '../core/clock';
import type { Definition } from '../core/definition';
import type { Draw } from '../core/draw';
import { quietOutside, type Host, type Outside } from '../core/host';
import { createInputQueue } from '../core/input-queue';
import { Library } from '../core/library';
import type { Ask } from '../core/saves/transfer';
import { Simulation } from '../core/simulation';
import type { Drawable } from '../render/painter';
import { Renderer } from '../render/renderer';
import { connectDevices, type Devices } from './devices';
import { connectDisplay } from './display';
import { loadPacks } from './loader';
import { drawProgressBar } from './progress-bar';
import { ask } from './question';
import { Speaker } from './speaker';
import { cssColor, type Stage } from './stage';
import { createStorage } from './storage';
import { createViewportService, type ViewportService } from './viewport';

export class Runner {
  readonly viewport: ViewportService;
  /** Aborted when the game is destroyed, which removes every listener. */
  readonly lifetime = new AbortController();
  simulation: Simulation | undefined;
  renderer: Renderer | undefined;
  protected readonly library: Library;
  protected readonly queue = createInputQueue();
  protected readonly speaker: Speaker;
  protected failed = false;
  /** Holds the game still while something else is at work on it. */
  protected busy = false;
  private readonly clock = createClock();
  private readonly devices: Devices;
  /** The loading of each lazy folder that has been asked for, and its progress. */
  private readonly loads = new Map<string, Promise<void>>();
  private readonly loaded: Record<string, number> = {};
  /** Whether the game is waiting for the player's answer to a question. */
  private asking = false;
  private progress = 0;
  private ticksDue = 0;
  private frameRequest = 0;

  constructor(
    protected definition: Definition,
    readonly stage: Stage,
  ) {
    const { signal } = this.lifetime;
    stage.root.style.background = cssColor(definition.letterbox ?? 0);
    this.viewport = createViewportService(stage, definition, signal);
    this.library = new Library(Object.keys(definition.assets ?? {}));
    this.speaker = new Speaker(signal);
    const bound = Object.values(definition.actions ?? {}).flat();
    const wants = (control: string): boolean =>
      this.simulation?.wants(control) ?? bound.includes(control);
    this.devices = connectDevices(stage, this.viewport, this.queue, wants, signal);
    this.devices.setTouch(definition.touch ?? []);
    document.addEventListener('visibilitychange', () => this.clock.pause(), { signal });
  }

  /** Resolves after the first scene's first frame. */
  async start(): Promise<void> {
    const { definition, library, viewport, queue } = this;
    this.renderer = await Renderer.create(this.stage.canvas, library, definition);
    viewport.onChange = () => this.guard(() => this.refit());
    this.redraw();
    await this.loadGroups([''], (share) => {
      this.progress = share;
      this.redraw();
    });

    const { signal } = this.lifetime;
    const { saves, store } = createStorage(definition.id, this.stage, this.ask, queue, signal);
    const host: Host = {
      library,
      audio: this.speaker,
      saves,
      screen: connectDisplay(this.stage, viewport, queue, signal),
      rumble: this.devices.rumble,
      load: (group) => void this.load(group),
      poll: () => store.poll(queue.take()),
    };
    const seed = seedOf(definition.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
    // What was pressed while loading is held from the start, but is no press.
    const outside = { ...quietOutside(viewport.width, viewport.height), ...host.poll() };
    this.simulation = this.createSimulation(host, outside, seed);
    this.refit();
    this.frameRequest = requestAnimationFrame(this.onFrame);
  }

  /** Stops the game, and tells the player why. */
  fail(error: unknown): void {
    this.failed = true;
    this.speaker.hush();
    this.stage.showMessage(`The game has stopped.\n\n${messageOf(error)}`);
  }

  destroy(): void {
    if (this.lifetime.signal.aborted) return;
    this.viewport.onChange = () => {};
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    this.renderer?.destroy();
    this.renderer = undefined;
    this.stage.root.remove();
  }

  protected createSimulation(host: Host, outside: Outside, seed: number): Simulation {
    const simulation = new Simulation(this.definition, host, outside, seed);
    simulation.start();
    return simulation;
  }

  /** Whether the game follows the window, as opposed to a recording. */
  protected get isLive(): boolean {
    return true;
  }

  protected step(): void {
    this.simulation!.step();
  }

  protected advance(ticks: number, mayBlend = true): void {
    const simulation = this.simulation!;
    const blending = mayBlend && this.clock.blending;
    this.devices.poll(simulation.outside.lastDevice);
    for (let left = ticks; left > 0 && this.renderer; left--) {
      this.step();
      // Blending needs the last two ticks drawn; otherwise the last is enough.
      if (left > (blending ? 2 : 1)) continue;
      simulation.whileDrawing(() =>
        this.renderer?.record(simulation.stack, simulation.outside, blending),
      );
    }
    const lag = blending ? this.clock.lag : 0;
    simulation.whileDrawing(() => this.renderer?.show(this.viewport.screen, lag));
  }

  protected guard(work: () => void): void {
    try {
      if (!this.failed && !this.busy) work();
    } catch (error) {
      this.fail(error);
      reportError(error);
    }
  }

  /** Draws and shows the present moment afresh. */
  protected redraw(): void {
    const { renderer, simulation, viewport } = this;
    const draw = (g: Draw): void =>
      drawProgressBar(g, viewport, this.progress, this.definition.background ?? 0);
    const show = (drawables: readonly Drawable[], size: Size): void => {
      renderer?.record(drawables, size, false);
      renderer?.invalidate();
      renderer?.show(viewport.screen, 0);
    };
    if (simulation) simulation.whileDrawing(() => show(simulation.stack, simulation.outside));
    else show([{ scene: { draw } }], viewport);
  }

  /** Takes on another definition's options and assets. Its scenes are the caller's to start. */
  protected async redefine(definition: Definition): Promise<void> {
    const before = this.definition;
    this.definition = definition;
    this.renderer!.recolor(definition);
    this.stage.root.style.background = cssColor(definition.letterbox ?? 0);
    this.viewport.redefine(before, definition);
    this.devices.setTouch(definition.touch ?? []);
    if (JSON.stringify(before.assets) === JSON.stringify(definition.assets)) return;
    await Promise.all(this.loads.values());
    this.library.reset(Object.keys(definition.assets ?? {}));
    this.renderer!.textures.clear();
    await this.loadGroups(['', ...this.loads.keys()], () => {});
  }

  protected load(group: string): Promise<void> {
    const report = (share: number): void => {
      this.loaded[group] = share;
      this.queue.set({ loaded: { ...this.loaded } });
    };
    if (!this.loads.has(group)) {
      this.loads.set(
        group,
        this.loadGroups([group], report).then(
          () => report(1),
          (error) => this.fail(error),
        ),
      );
    }
    return this.loads.get(group)!;
  }

  private loadGroups(groups: string[], onProgress: (share: number) => void): Promise<void> {
    const { library, speaker, stage, definition } = this;
    const urls = groups.flatMap((group) => [fontAssets[group], definition.assets?.[group]]);
    const parts = {
      library,
      speaker,
      stage,
      textures: this.renderer!.textures,
      signal: this.lifetime.signal,
    };
    return loadPacks(
      urls.filter((url) => typeof url === 'string'),
      parts,
      onProgress,
    );
  }

  private readonly ask: Ask = async (question, answers) => {
    this.asking = true;
    const answer = await ask(this.stage, question, answers, this.lifetime.signal);
    this.asking = false;
    return answer;
  };

  private readonly onFrame = (timestamp: number): void => {
    this.frameRequest = requestAnimationFrame(this.onFrame);
    this.viewport.checkDensity();
    // Play never goes on unseen.
    if (this.failed || this.busy || this.asking || document.hidden || this.renderer!.lost)
      return this.clock.pause();
    this.ticksDue = this.clock.advance(timestamp);
    this.guard(this.runFrame);
  };

  private readonly runFrame = (): void => this.advance(this.ticksDue);

  private refit(): void {
    this.devices.refit();
    const { width, height } = this.viewport;
    const outside = this.simulation?.outside;
    if (outside && (outside.width !== width || outside.height !== height)) {
      // As an input, for the next tick; and at once, for the frame about to be painted.
      this.queue.set({ width, height });
      if (this.isLive) Object.assign(outside, { width, height });
    }
    this.redraw();
  }
}
