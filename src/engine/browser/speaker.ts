/**
 * Plays sound through howler. Howler would queue all that is asked for before the first gesture
 * and play it at once, so nothing reaches it until the audio context runs.
 */
import { Howl, Howler } from 'howler';
import { clamp } from '../base/geometry';
import { SILENCE, type AudioOutput, type PlayOptions, type WantedSound } from '../core/audio';
import { TICKS_PER_SECOND } from '../core/clock';

/** How long after a gesture an effect waits for the context to start, in milliseconds. */
const WAKING_TIME = 250;
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click'];

/** Past these, the oldest effect makes way. */
const MAX_VOICES = 16;
const MAX_VOICES_PER_SOUND = 4;

interface Voice {
  key: string;
  howl: Howl;
  id: number;
  volume: number;
}

export class Speaker implements AudioOutput {
  private readonly howls = new Map<string, Howl>();
  private readonly files = new Map<string, string>();
  private readonly waking = new Map<string, () => void>();
  private gestureTime = -Infinity;
  private wanted = SILENCE;
  private gains = { music: 1, effects: 1 };
  private voices: Voice[] = [];
  /** The music, and the one before it while that fades out. */
  private playing: Voice | undefined;
  private fading: Voice | undefined;
  private fadeTimer: ReturnType<typeof setTimeout> | undefined;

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
  add(key: string, file: string, dataUrl: string, format: string): Promise<boolean> {
    Howler.autoSuspend = false;
    Howler.autoUnlock = false;
    return new Promise((resolve) => {
      const howl = new Howl({ src: dataUrl, format: [format], preload: false, volume: 0 });
      Howler.ctx?.addEventListener('statechange', this.onStateChange, { signal: this.signal });
      howl.once('loaderror', () => {
        howl.unload();
        resolve(false);
      });
      howl.once('load', () => {
        if (this.signal.aborted) howl.unload();
        else this.replace(key, howl);
        this.files.set(key, file);
        this.onStateChange();
        resolve(true);
      });
      howl.load();
    });
  }

  play(key: string, options: PlayOptions | undefined, pan: number | undefined): void {
    if (!this.running) {
      const isWaking = performance.now() - this.gestureTime <= WAKING_TIME;
      if (isWaking) this.waking.set(key, () => this.play(key, options, pan));
      return;
    }
    const { volume = 1, pitch = 1, vary = 0 } = options ?? {};
    const howl = this.howls.get(key);
    if (!howl || volume * this.gains.effects === 0) return;
    const voices = this.voices.filter((voice) => voice.howl.playing(voice.id));
    const alike = voices.filter((voice) => voice.howl === howl);
    const oldest =
      alike.length >= MAX_VOICES_PER_SOUND ? alike[0] : voices.length >= MAX_VOICES && voices[0];
    if (oldest) oldest.howl.stop(oldest.id);

    const id = howl.play();
    this.voices = [...voices, { key, howl, id, volume: clamp(volume, 0, 1) }].filter(
      (one) => one !== oldest,
    );
    howl.rate(clamp(pitch * (1 + vary * (2 * Math.random() - 1)), 0.5, 4), id);
    if (pan !== undefined) howl.stereo(pan, id);
    // Last, since it is silent until then, and must not be heard before it is tuned and panned.
    howl.volume(clamp(volume, 0, 1) * this.gains.effects, id);
  }

  want(sound: WantedSound): void {
    const { music: key, fade: fadeTicks } = sound;
    this.wanted = sound;
    if ((this.playing?.key ?? null) === key || !this.running) return;
    const { playing: outgoing } = this;
    const { music: gain } = this.gains;
    const time = outgoing && gain > 0 ? (fadeTicks * 1000) / TICKS_PER_SECOND : 0;
    this.endFade();
    this.fading = outgoing;
    if (time > 0) {
      outgoing!.howl.fade(outgoing!.howl.volume(outgoing!.id) as number, 0, time, outgoing!.id);
      this.fadeTimer = setTimeout(() => this.endFade(), time);
    } else this.endFade();

    const howl = key === null ? undefined : this.howls.get(key);
    this.playing = howl && { key: key!, howl, id: howl.play(), volume: 1 };
    if (!this.playing) return;
    const { id } = this.playing;
    howl!.loop(true, id);
    if (time > 0) howl!.fade(0, gain, time, id);
    else howl!.volume(gain, id);
  }

  mix(music: number, effects: number): void {
    if (music === this.gains.music && effects === this.gains.effects) return;
    this.gains = { music, effects };
    this.endFade();
    this.playing?.howl.volume(music, this.playing.id);
    for (const { howl, id, volume } of this.voices) howl.volume(volume * effects, id);
  }

  /** Stops and frees every sound. */
  private clear(): void {
    this.endFade();
    for (const howl of this.howls.values()) howl.unload();
    this.howls.clear();
    this.voices = [];
    this.playing = undefined;
  }

  /** `file` is named by its content, so it need not be loaded twice. */
  has(key: string, file: string): boolean {
    return this.files.get(key) === file;
  }

  private replace(key: string, howl: Howl): void {
    this.howls.get(key)?.unload();
    this.howls.set(key, howl);
    if (this.playing?.key === key) this.playing = undefined;
  }

  private endFade(): void {
    clearTimeout(this.fadeTimer);
    this.fading?.howl.stop(this.fading.id);
    this.fading = undefined;
  }

  private get running(): boolean {
    return Howler.ctx?.state === 'running' && !document.hidden;
  }

  private readonly onStateChange = (): void => {
    if (!this.running) return;
    this.want({ ...this.wanted, fade: 0 });
    const fresh = performance.now() - this.gestureTime < 2 * WAKING_TIME;
    if (fresh) for (const play of this.waking.values()) play();
    this.waking.clear();
  };

  /** Browsers let sound start only after a press. */
  onGesture(): void {
    if (this.running) return;
    if (performance.now() - this.gestureTime > 2 * WAKING_TIME) this.waking.clear();
    this.gestureTime = performance.now();
    this.followVisibility();
  }

  /** A refusal is normal, before a gesture or during a call; the next gesture tries again. */
  private followVisibility(): void {
    const { ctx } = Howler;
    const change = document.hidden ? ctx?.suspend() : ctx?.resume();
    change?.then(this.onStateChange, () => {});
  }
}
