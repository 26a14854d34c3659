/**
 * Runs one game in a page: loads it, then on each animation frame ticks, draws and shows it.
 * `startGame` is its public face.
 */
import fontAssets from 'virtual:font';
import { createClock } from '../core/clock';
import type { Definition } from '../core/definition';
import type { Draw } from '../core/draw';
import { messageOf } from '../core/errors';
import { quietOutside, type Host } from '../core/host';
import { createInputQueue } from '../core/input-queue';
import { Library } from '../core/library';
import { Simulation } from '../core/simulation';
import { Renderer } from '../render/renderer';
import { connectDevices, type Devices } from './devices';
import { connectDisplay } from './display';
import { loadPacks, type LoaderParts } from './loader';
import { drawProgressBar } from './progress-bar';
import { Speaker } from './speaker';
import { cssColor, type Stage } from './stage';
import { createStorage } from './storage';
import { createViewportService, type ViewportService } from './viewport';

export class Runner {
  readonly viewport: ViewportService;
  /** There from the end of `start`. */
  simulation: Simulation | undefined;
  private renderer: Renderer | undefined;
  private readonly lifetime = new AbortController();
  private readonly library: Library;
  private readonly loaded: Record<string, number> = {};
  private readonly queue = createInputQueue();
  private readonly clock = createClock();
  private readonly speaker: Speaker;
  private readonly devices: Devices;
  private progress = 0;
  private failed = false;
  private frameRequest = 0;
  private retry: Promise<void> | undefined;

  constructor(
    private readonly definition: Definition,
    private readonly stage: Stage,
  ) {
    const { signal } = this.lifetime;
    stage.root.style.background = cssColor(definition.letterbox ?? 0);
    this.viewport = createViewportService(stage, definition, signal);
    this.library = new Library(Object.keys(definition.assets ?? {}));
    this.speaker = new Speaker(signal);
    const bound = Object.values(definition.actions ?? {}).flat();
    const wants = (control: string): boolean =>
      this.simulation?.wants(control) ?? bound.includes(control);
    this.devices = connectDevices(
      stage,
      this.viewport,
      this.queue,
      definition.touch ?? [],
      wants,
      signal,
    );
    document.addEventListener('visibilitychange', () => this.clock.pause(), { signal });
  }

  /** Resolves after the first scene's first frame. */
  async start(): Promise<void> {
    const { definition, library, viewport, speaker, queue } = this;
    this.renderer = await Renderer.create(this.stage.canvas, library, definition);
    viewport.onChange = () => this.guard(() => this.refit());
    this.redraw();
    const urls = [fontAssets[''], definition.assets?.['']].filter((url) => typeof url === 'string');
    await loadPacks(urls, this.loaderParts(), (share) => {
      this.progress = share;
      this.redraw();
    });

    const saves = createStorage(definition.id, queue);
    const host: Host = {
      library,
      audio: speaker,
      saves,
      screen: connectDisplay(this.stage, viewport, queue, this.lifetime.signal),
      rumble: this.devices.rumble,
      load: (group) => this.load(group),
      poll: () => queue.take(),
    };
    const seed = definition.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    // What was pressed while loading is held from the start, but is no press.
    const outside = { ...quietOutside(viewport.width, viewport.height), ...queue.take() };
    outside.persistent = saves.store.persistent;
    const simulation = new Simulation(definition, host, outside, seed);
    simulation.start();
    this.simulation = simulation;
    this.redraw();
    this.frameRequest = requestAnimationFrame(this.onFrame);
  }

  /** Stops the game, and tells the player why. */
  fail(error: unknown): void {
    this.failed = true;
    this.speaker.music(null, 0);
    this.stage.showMessage(`The game has stopped.\n\n${messageOf(error)}`);
  }

  destroy(): void {
    if (this.lifetime.signal.aborted) return;
    this.lifetime.abort();
    this.viewport.onChange = () => {};
    cancelAnimationFrame(this.frameRequest);
    this.renderer?.destroy();
    this.renderer = undefined;
    this.stage.root.remove();
  }

  private readonly onFrame = (timestamp: number): void => {
    this.frameRequest = requestAnimationFrame(this.onFrame);
    this.viewport.checkDensity();
    // Play never goes on unseen.
    if (this.failed || document.hidden || this.renderer!.lost) return this.clock.pause();
    this.guard(() => this.advance(this.clock.advance(timestamp)));
  };

  private advance(ticks: number): void {
    const { clock } = this;
    const simulation = this.simulation!;
    this.devices.poll(simulation.outside.lastDevice);
    for (let left = ticks; left > 0 && this.renderer; left--) {
      simulation.step();
      // Blending needs the last two ticks drawn; otherwise the last is enough.
      if (left > (clock.blending ? 2 : 1)) continue;
      this.renderer?.record(simulation.stack, simulation.outside, clock.blending);
    }
    this.renderer?.show(this.viewport.screen, clock.lag);
  }

  private guard(work: () => void): void {
    try {
      if (!this.failed) work();
    } catch (error) {
      this.fail(error);
      reportError(error);
    }
  }

  private refit(): void {
    const { width, height } = this.viewport;
    const outside = this.simulation?.outside;
    if (outside && (outside.width !== width || outside.height !== height)) {
      // At once, for the frame about to be painted; and as an input, for the next tick.
      Object.assign(outside, { width, height });
      this.queue.set({ width, height });
    }
    this.devices.refit();
    this.redraw();
  }

  /** Draws and shows the present moment afresh. */
  private redraw(): void {
    const { renderer, simulation, viewport } = this;
    const bar = (g: Draw): void =>
      drawProgressBar(g, viewport, this.progress, this.definition.background ?? 0);
    renderer?.record(simulation?.stack ?? [{ scene: { draw: bar } }], viewport, false);
    renderer?.invalidate();
    renderer?.show(viewport.screen, 0);
  }

  private load(group: string): void {
    if (group in this.loaded) return;
    const report = (share: number): void => {
      this.loaded[group] = share;
      this.queue.set({ loaded: { ...this.loaded } });
    };
    report(0);
    loadPacks([this.definition.assets![group] as string], this.loaderParts(), report).then(
      () => report(1),
      (error) => this.fail(error),
    );
  }

  private loaderParts(): LoaderParts {
    const { library, speaker, stage } = this;
    const offerRetry = (message: string): Promise<void> =>
      (this.retry ??= new Promise((resolve) => {
        const onClick = (): void => {
          this.retry = undefined;
          stage.hideMessage();
          resolve();
        };
        stage.showMessage(message, { label: 'Try again', onClick });
      }));
    const { textures } = this.renderer!;
    return { library, textures, speaker, signal: this.lifetime.signal, offerRetry };
  }
}
