/**
 * Plays sound through howler. Howler would queue all that is asked for before the first gesture
 * and play it at once, so nothing reaches it until the audio context runs.
 */
import { Howl, Howler } from 'howler';
import type { AudioOutput } from '../core/audio';

/** How long after a gesture an effect waits for the context to start, in milliseconds. */
const WAKING_TIME = 250;
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click'];

export class Speaker implements AudioOutput {
  private readonly howls = new Map<string, Howl>();
  private readonly waking = new Map<string, () => void>();
  private gestureTime = -Infinity;
  private wanted: string | null = null;
  private playing: { key: string; howl: Howl; id: number } | undefined;

  constructor(private readonly signal: AbortSignal) {
    const options = { signal, capture: true };
    for (const type of GESTURES) addEventListener(type, () => this.onGesture(), options);
    document.addEventListener('visibilitychange', () => this.followVisibility(), { signal });
    signal.addEventListener('abort', () => this.clear());
  }

  /** Whether this browser claims to play files with this extension. */
  knows(format: string): boolean {
    return Howler.codecs(format);
  }

  /** Resolves to whether this browser could decode the file. */
  add(key: string, dataUrl: string, format: string): Promise<boolean> {
    Howler.autoSuspend = Howler.autoUnlock = false;
    return new Promise((resolve) => {
      const howl = new Howl({ src: dataUrl, format: [format], preload: false });
      Howler.ctx?.addEventListener('statechange', this.onStateChange, { signal: this.signal });
      howl.once('loaderror', () => resolve(Boolean(howl.unload())));
      howl.once('load', () => {
        if (this.signal.aborted) howl.unload();
        else this.howls.set(key, howl);
        this.onStateChange();
        resolve(true);
      });
      howl.load();
    });
  }

  play(key: string): void {
    if (this.running) this.howls.get(key)?.play();
    else if (performance.now() - this.gestureTime < WAKING_TIME) {
      this.waking.set(key, () => this.play(key));
    }
  }

  music(key: string | null): void {
    this.wanted = key;
    if (this.playing?.key === key || !this.running) return;
    this.playing?.howl.stop(this.playing.id);
    const howl = key === null ? undefined : this.howls.get(key);
    this.playing = howl && { key: key!, howl, id: howl.play() };
    this.playing?.howl.loop(true, this.playing.id);
  }

  /** Stops and frees every sound. */
  clear(): void {
    for (const howl of this.howls.values()) howl.unload();
    this.howls.clear();
    this.playing = undefined;
  }

  private get running(): boolean {
    return Howler.ctx?.state === 'running' && !document.hidden;
  }

  private readonly onStateChange = (): void => {
    if (!this.running) return;
    // Howler keeps its own copy of the state, and holds back every play until that agrees.
    Object.assign(Howler, { state: 'running' });
    this.music(this.wanted);
    const fresh = performance.now() - this.gestureTime < 2 * WAKING_TIME;
    if (fresh) for (const play of this.waking.values()) play();
    this.waking.clear();
  };

  private onGesture(): void {
    if (this.running) return;
    if (performance.now() - this.gestureTime > 2 * WAKING_TIME) this.waking.clear();
    this.gestureTime = performance.now();
    this.followVisibility();
  }

  /** A refusal is normal, before a gesture or during a call; the next gesture tries again. */
  private followVisibility(): void {
    const { ctx } = Howler;
    (document.hidden ? ctx?.suspend() : ctx?.resume())?.then(this.onStateChange, () => {});
  }
}
