/** Runs one game in a page: loads it, then on each animation frame ticks, draws and shows it. */
import { Library } from '../assets/library';
import { cssColor } from '../base/color';
import { messageOf } from '../base/errors';
import { clamp } from '../base/geometry';
import { isEqual } from '../base/json';
import { seedOf } from '../base/random';
import { SILENCE } from '../core/sound/audio';
import { createClock } from '../core/clock';
import type { Definition } from '../core/definition';
import { idleOutside, type Host, type Outside, type Queue } from '../core/host';
import { Pacer, STEADY } from '../core/pace';
import { answerTo } from '../core/requests';
import type { Ask } from '../saves/transfer';
import { Simulation } from '../core/simulation';
import type { Draw } from '../draw/draw';
import { createInputQueue } from '../input/queue';
import { Renderer } from '../render/gpu/renderer';
import { Painter } from '../render/record/painter';
import { createRecorder, type Recorder } from '../render/record/recorder';
import { cssCursor } from './devices/cursor';
import { connectDevices, type Devices } from './devices/devices';
import { connectDisplay } from './display';
import { createPageLanguage, type PageLanguage } from './language';
import { Loader } from './loading/loader';
import { drawProgressBar } from './loading/progress-bar';
import { watchContext } from './lost-context';
import { PlatformLink, type Stored } from './platform/link';
import type { Platform } from './platform/platform';
import { ask } from './question';
import { createScaler, type Scaler } from './scaler';
import { Speaker } from './sound/speaker';
import type { Stage } from './stage';
import { createStorage } from './storage';

/** What a simulation starts from. */
export interface World {
  host: Host;
  outside: Outside;
  seed: number;
}

/** What moves the game on. A build steps one simulation; the dev server can pause, seek and replace it. */
export interface Driver {
  readonly simulation: Simulation;
  /** Whether the game follows the window, as opposed to a recording. */
  readonly isLive: boolean;
  /** Called on each animation frame with the ticks that are due. It calls `runner.advance`. */
  onFrame(ticks: number): void;
}

export class Runner {
  readonly scaler: Scaler;
  readonly queue: Queue = createInputQueue();
  readonly library: Library;
  readonly recorder: Recorder;
  readonly platform: PlatformLink;
  /** Aborted when the game is destroyed, which removes every listener. */
  readonly lifetime = new AbortController();
  /** These three are there once the game has started, and the renderer until it is destroyed. */
  renderer: Renderer | undefined;
  loader!: Loader;
  driver!: Driver;
  /** May add to the message of a game that has stopped. */
  onFail: (error: unknown, message: HTMLElement) => void = () => {};
  /** Whether the game has stopped. */
  failed = false;
  private readonly clock = createClock();
  private readonly pacer = new Pacer();
  private readonly painter: Painter;
  /** What the cursor was last made from. */
  private cursor: unknown;
  private readonly speaker: Speaker;
  private readonly devices: Devices;
  private readonly language: PageLanguage;
  /** How many things are holding the game still. */
  private holds = 0;
  private sendSaves = (): void => {};
  private textSize = 1;
  private progress = 0;
  private frameRequest = 0;

  constructor(
    public definition: Definition,
    readonly stage: Stage,
    platform: Platform,
  ) {
    const { signal } = this.lifetime;
    this.language = createPageLanguage(stage, this);
    this.platform = new PlatformLink(platform, {
      queue: this.queue,
      hush: (on) => this.speaker.hush(on),
      takeFocus: () => this.devices.takeFocus(),
      onPause: () => {
        this.clock.pause();
        this.sendSaves();
      },
    });
    stage.root.style.background = cssColor(definition.letterbox ?? 0);
    this.scaler = createScaler(stage, definition, signal);
    this.library = new Library(Object.keys(definition.assets ?? {}), definition.fonts);
    this.painter = new Painter(this.library);
    this.recorder = createRecorder(this.library, this.painter.ready);
    this.speaker = new Speaker(stage, signal);
    const bound: string[] = Object.values(definition.actions ?? {}).flat();
    const wants = (control: string): boolean =>
      !this.platform.isPaused &&
      (this.driver?.simulation.wants(control) ?? bound.includes(control));
    const hooks = { wants, onPadPress: () => this.speaker.onGesture() };
    this.devices = connectDevices(stage, this.scaler, this.queue, hooks, signal);
    stage.onVisibility(() => this.clock.pause(), signal);
  }

  /** Resolves after the first scene's first frame. */
  async start(createDriver: (world: World) => Driver | Promise<Driver>): Promise<void> {
    const { definition, language, library, queue, scaler, speaker, stage } = this;
    // The assets load meanwhile.
    const connecting = this.platform.connect(definition.id).then((stored) => {
      const host = this.createHost(stored);
      language.readChoice(host.saves);
      return host;
    });
    const renderer = await Renderer.create(stage.canvas, library, definition, {
      toNative: (x, y) => scaler.toNative(x, y),
      send: (value) => queue.gather('sent', value),
    }).catch(async (error) => {
      // So that the player is told in their language.
      await connecting;
      throw error;
    });
    this.renderer = renderer;
    this.painter.pages = renderer;
    stage.canvas.addEventListener('webglcontextrestored', () => this.painter.keepOnly([]));
    this.loader = new Loader({
      library,
      speaker,
      stage,
      language,
      queue,
      ask: this.ask,
      textures: renderer.textures,
      gpu: renderer.gpu,
      signal: this.lifetime.signal,
    });
    watchContext(stage, (isGone) => this.followContext(isGone), this.lifetime.signal);
    scaler.onChange = () => this.guard(() => this.refit());
    this.redraw();
    const onProgress = (share: number): void => {
      this.progress = share;
      this.redraw();
    };
    await this.loader.start(definition.assets ?? {}, onProgress);
    const host = await connecting;
    await this.loader.loadLanguage(onProgress);

    this.dressTouchControls();
    this.devices.refit();
    const seed = seedOf(definition.seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
    // What was pressed while loading is held from the start, but is no press.
    const outside = { ...idleOutside(scaler.width, scaler.height), ...host.poll() };
    this.driver = await createDriver({ host, outside, seed });
    this.refit();
    this.platform.follow(this.driver.simulation);
    this.frameRequest = requestAnimationFrame(this.onFrame);
  }

  /** Runs some ticks, and shows the result. */
  advance(ticks: number, mayBlend = true, step = () => this.driver.simulation.step()): void {
    const { simulation } = this.driver;
    const { clock, pacer } = this;
    const isBlending = (): boolean => mayBlend && (clock.blending || simulation.pace.speed < 1);
    this.devices.poll();
    for (let left = ticks; left > 0 && this.renderer && !this.platform.isPaused; left--) {
      if (!pacer.isDue(simulation.pace)) continue;
      step();
      if (this.renderer) this.platform.follow(simulation);
      // Blending needs the last two ticks drawn; otherwise the last is enough.
      const isShown = left <= (isBlending() ? 2 : 1) || simulation.pace !== STEADY;
      if (isShown) this.record(simulation, isBlending());
    }
    const lag = isBlending() ? pacer.lagOf(simulation.pace, clock.lag) : 0;
    simulation.whileDrawing(() => this.renderer?.show(this.scaler.output, lag));
    const isTouched = simulation.outside.lastDevice === 'touch';
    this.devices.takeText(this.driver.isLive ? simulation.typingAt : undefined);
    this.devices.showTouch((action) => isTouched && simulation.showsTouch(action));
    this.language.markPage();
    const textSize = clamp(simulation.screen.textScale / simulation.outside.textScale, 1, 2);
    if (textSize !== this.textSize) this.stage.root.style.setProperty('--text-size', `${textSize}`);
    this.textSize = textSize;
  }

  /** Brings the picture and the sound up to the present moment, however the game got there. */
  redraw(): void {
    const { renderer, scaler, driver } = this;
    renderer?.invalidate();
    if (driver) {
      this.record(driver.simulation, false);
      driver.simulation.whileDrawing(() => renderer?.show(scaler.output, 0));
      if (!renderer?.lost) this.speaker.want(driver.simulation.audio.wanted);
      return;
    }
    const draw = (g: Draw): void =>
      drawProgressBar(g, scaler, this.progress, this.definition.background ?? 0);
    renderer?.take(this.recorder.record([{ scene: { draw } }], scaler, false));
    renderer?.show(scaler.output, 0);
  }

  /** Holds the game still until `work` is done. */
  async hold<T>(work: () => Promise<T> | T): Promise<T> {
    this.holds++;
    try {
      return await work();
    } finally {
      this.holds--;
    }
  }

  /** Does some of the game's work, unless it is stopped or held. An exception stops it. */
  guard(work: () => void): void {
    try {
      if (!this.failed && this.holds === 0) work();
    } catch (error) {
      this.fail(error);
      reportError(error);
    }
  }

  /** Stops the game, and tells the player why. */
  fail(error: unknown, headline = 'The game has stopped.'): void {
    this.failed = true;
    this.platform.tellPlaying(false);
    this.devices.takeText(undefined);
    this.speaker.want(SILENCE);
    const { translate, showMessage } = this.stage;
    const cause = translate(messageOf(error));
    this.onFail(error, showMessage(`${translate(headline)}\n\n${cause}`));
  }

  /** Lets a game that has stopped go on. */
  recover(): void {
    if (this.failed) this.stage.hideMessage();
    this.failed = false;
  }

  /** Takes on another definition's options and assets. Its scenes are the driver's to start. */
  async redefine(definition: Definition): Promise<void> {
    const before = this.definition;
    this.definition = definition;
    this.library.useFonts(definition.fonts ?? []);
    this.renderer!.recolor(definition);
    this.stage.root.style.background = cssColor(definition.letterbox ?? 0);
    this.scaler.redefine(before, definition);
    // Their pictures are about to be freed.
    this.dressTouchControls([]);
    this.painter.keepOnly([]);
    this.cursor = undefined;
    if (!isEqual(before.assets, definition.assets)) {
      await this.loader.start(definition.assets ?? {});
    }
    this.dressTouchControls();
  }

  destroy(): void {
    if (this.lifetime.signal.aborted) return;
    this.guard(() => this.driver?.simulation.leave());
    this.platform.tellPlaying(false);
    this.sendSaves();
    this.scaler.onChange = () => {};
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    this.renderer?.destroy();
    this.renderer = undefined;
    this.stage.root.remove();
  }

  /** The game holds still until the player answers. */
  private readonly ask: Ask = async (question, answers) => {
    const answer = await this.hold(() => ask(this.stage, question, answers, this.lifetime.signal));
    // A game that has stopped can take a restored save only by starting again.
    if (this.failed) location.reload();
    this.guard(() => this.refit());
    return answer;
  };

  private followContext(isGone: boolean): void {
    const isSilent = isGone || this.failed || !this.driver;
    this.speaker.want(isSilent ? SILENCE : this.driver.simulation.audio.wanted);
  }

  private dressTouchControls(controls = this.definition.touch ?? []): void {
    this.devices.setTouch(controls, { library: this.library, page: this.page });
  }

  private readonly page = (id: number): ImageBitmap =>
    this.renderer!.textures.pages.get(id)!.color.resource;

  private createHost(stored: Stored | undefined): Host {
    const { stage, queue } = this;
    const { signal } = this.lifetime;
    const { saves, poll, sendNow } = createStorage(
      this.definition.id,
      stage,
      this.ask,
      queue,
      stored,
      signal,
    );
    this.sendSaves = sendNow;
    return {
      library: this.library,
      audio: this.speaker,
      saves,
      screen: connectDisplay(stage, this.scaler, queue, signal),
      surfaces: this.painter,
      rumble: this.devices.rumble,
      load: (group) => this.loader.load(group).catch((error) => this.fail(error)),
      request: (id, work) => answerTo(id, work).then((answer) => queue.send('answers', [answer])),
      ad: this.platform.ad,
      poll,
    };
  }

  private record(simulation: Simulation, blending: boolean): void {
    const { stack, outside } = simulation;
    const { renderer, scaler } = this;
    if (!renderer) return;
    simulation.whileDrawing(() => {
      const frame = this.recorder.record(stack, outside, blending, simulation.drawOver);
      if (frame.scenes !== renderer.frame?.scenes) this.painter.keepOnly(frame.scenes);
      renderer.take(frame);
      const cursor = [frame.cursor, scaler.scale.y, devicePixelRatio];
      if (isEqual(cursor, this.cursor)) return;
      this.cursor = cursor;
      this.stage.root.style.cursor = cssCursor(frame.cursor, scaler.scale.y, this.page);
    });
  }

  private readonly onFrame = (timestamp: number): void => {
    this.frameRequest = requestAnimationFrame(this.onFrame);
    this.scaler.checkDensity();
    // Play never goes on unseen.
    const isHeld = this.failed || this.holds > 0 || this.platform.isPaused;
    if (isHeld || this.stage.isHidden() || this.renderer!.lost) this.clock.pause();
    else this.guard(() => this.driver.onFrame(this.clock.advance(timestamp)));
  };

  private refit(): void {
    this.devices.refit();
    const { width, height } = this.scaler;
    const outside = this.driver?.simulation.outside;
    if (outside && (outside.width !== width || outside.height !== height)) {
      // As an input, for the next tick; and at once, for the frame about to be painted.
      this.queue.set({ width, height });
      if (this.driver.isLive) Object.assign(outside, { width, height });
    }
    this.redraw();
  }
}
