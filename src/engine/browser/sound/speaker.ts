/**
 * Plays sound, on howler's audio context and through its master volume. The voices are our own, since
 * howler cannot loop after an intro or pan a sound as it plays. Nothing starts until the context runs.
 */
import { Howler } from 'howler/dist/howler.core.min.js';
import { clamp } from '../../base/geometry';
import { TICKS_PER_SECOND } from '../../core/clock';
import { SILENCE, type AudioOutput, type WantedSound } from '../../core/sound/audio';
import type { Heard } from '../../core/sound/place';
import type { Stage } from '../stage';
import { decode } from './decode';
import { Muffler } from './muffler';
import { SHORT, Sounds, type SoundFile } from './sounds';
import { Voice } from './voice';

const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click'];
/** In milliseconds: how long after a gesture the context may yet start, and how late a short and a long effect may be. */
const WAKING_TIME = 250;
const MAX_DELAY = { short: 500, long: 5000 };

/** Past these, the oldest effect makes way. */
const MAX_VOICES = 16;
const MAX_VOICES_PER_SOUND = 4;

/** The music's volume under a jingle, and how quickly it goes down and comes back, in seconds. */
const DUCKED = 0.2;
const DUCKING = { down: 0.02, up: 0.2 };

const plain = (key: string): Heard => ({ key, volume: 1, pitch: 1, pan: undefined });

export class Speaker implements AudioOutput {
  readonly sounds = new Sounds(
    (file, rate) => decode(Howler.ctx, file, rate),
    () => this.catchUp(),
  );
  /** From the first sound on. `ducked` leads into `music`. */
  private buses: Record<'music' | 'ducked' | 'effects' | 'all', GainNode> | undefined;
  private mufflers: Record<'music' | 'effects', Muffler> | undefined;
  private gains = { music: 1, effects: 1 };
  private isHushed = false;
  private gestureTime = -Infinity;
  /** Effects that wait for their sound, or for the context. */
  private readonly waiting = new Map<string, { time: number; start(buffer: AudioBuffer): void }>();
  private wanted = SILENCE;
  private effects: Voice[] = [];
  private readonly loops = new Map<string, Voice>();
  private music: Voice | undefined;
  private jingling: Voice | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly signal: AbortSignal,
  ) {
    const options = { signal, capture: true };
    for (const type of GESTURES) addEventListener(type, () => this.onGesture(), options);
    stage.onVisibility(() => this.followVisibility(), signal);
    signal.addEventListener('abort', () => this.clear());
  }

  add(key: string, files: SoundFile[], onFail: (error: unknown) => void): void {
    this.connect();
    const playable = files.filter(({ name }) => Howler.codecs(name.split('.').pop()!));
    if (this.buses) this.sounds.add(key, playable, onFail);
  }

  play(sound: Heard, vary: number): void {
    if (sound.volume * this.gains.effects === 0) return;
    this.whenReady(sound.key, (buffer) => {
      const voices = this.effects.filter(({ hasEnded }) => !hasEnded);
      const alike = voices.filter(({ key }) => key === sound.key);
      if (alike.length >= MAX_VOICES_PER_SOUND) alike[0].stop(0);
      else if (voices.length >= MAX_VOICES) voices[0].stop(0);
      const pitch = clamp(sound.pitch * (1 + vary * (2 * Math.random() - 1)), 0.5, 4);
      this.effects = [...voices, new Voice(this.buses!.effects, buffer, { ...sound, pitch })];
    });
  }

  jingle(key: string): void {
    this.whenReady(key, (buffer) => {
      const { music, ducked } = this.buses!;
      const now = Howler.ctx.currentTime;
      this.jingling?.stop();
      this.jingling = new Voice(music, buffer, plain(key));
      ducked.gain.cancelScheduledValues(now).setTargetAtTime(DUCKED, now, DUCKING.down);
      ducked.gain.setTargetAtTime(1, now + buffer.duration, DUCKING.up);
    });
  }

  want(sound: WantedSound): void {
    this.wanted = sound;
    for (const bus of ['music', 'effects'] as const) {
      this.mufflers?.[bus].set(Math.max(sound.muffled?.[bus] ?? 0, sound.muffled?.master ?? 0));
    }
    this.followMusic();
    this.followLoops();
    this.sounds.keepOnly([
      sound.music,
      ...sound.loops.map(({ key }) => key),
      ...this.waiting.keys(),
    ]);
  }

  mix(music: number, effects: number): void {
    this.gains = { music, effects };
    if (!this.buses) return;
    this.buses.music.gain.value = music;
    this.buses.effects.gain.value = effects;
  }

  /** For a host. The context is not suspended, since other games on the page share it. */
  hush(on: boolean): void {
    this.isHushed = on;
    if (this.buses) this.buses.all.gain.value = on ? 0 : 1;
  }

  /** Browsers let sound start only after a press. */
  onGesture(): void {
    if (this.running) return;
    this.gestureTime = performance.now();
    this.followVisibility();
  }

  private get running(): boolean {
    return Howler.ctx?.state === 'running' && !this.stage.isHidden();
  }

  private connect(): void {
    if (this.buses || this.signal.aborted) return;
    Howler.autoSuspend = false;
    Howler.autoUnlock = false;
    // Asking makes the context.
    Howler.volume();
    const { ctx, masterGain } = Howler;
    if (!ctx) return;
    const [music, ducked, effects, all] = [
      this.gains.music,
      1,
      this.gains.effects,
      this.isHushed ? 0 : 1,
    ].map((gain) => new GainNode(ctx, { gain }));
    this.mufflers = { music: new Muffler(ctx), effects: new Muffler(ctx) };
    ducked.connect(music).connect(this.mufflers.music.filter).connect(all);
    effects.connect(this.mufflers.effects.filter).connect(all).connect(masterGain);
    this.buses = { music, ducked, effects, all };
    ctx.addEventListener('statechange', () => this.catchUp(), { signal: this.signal });
  }

  /** An effect from before the first gesture is dropped, or all would burst out with it. */
  private whenReady(key: string, start: (buffer: AudioBuffer) => void): void {
    const time = performance.now();
    if (!this.running && time - this.gestureTime > WAKING_TIME) return;
    const buffer = this.sounds.get(key);
    if (buffer && this.running) start(buffer);
    else this.waiting.set(key, { time, start });
  }

  private catchUp(): void {
    for (const [key, { time, start }] of this.waiting) {
      const delay = performance.now() - time;
      const buffer = delay < MAX_DELAY.long ? this.sounds.get(key) : undefined;
      if (delay < MAX_DELAY.long && !(buffer && this.running)) continue;
      this.waiting.delete(key);
      if (buffer && (delay < MAX_DELAY.short || buffer.duration > SHORT)) start(buffer);
    }
    this.want(this.wanted);
  }

  private followMusic(): void {
    const { music: key, fade, loopFrom = 0, loopTo } = this.wanted;
    const buffer = key === null ? undefined : this.sounds.get(key);
    const { music: playing } = this;
    if (playing && playing.key === key) {
      // Unless its file has been changed.
      if (!buffer || playing.buffer === buffer) {
        playing.source.loopStart = loopFrom;
        playing.source.loopEnd = loopTo ?? playing.buffer.duration;
        return;
      }
    }
    const seconds = playing && this.running ? fade / TICKS_PER_SECOND : 0;
    playing?.stop(seconds);
    this.music = undefined;
    if (!buffer || !this.running) return;
    this.music = new Voice(this.buses!.ducked, buffer, plain(key!), this.wanted, seconds);
  }

  private followLoops(): void {
    const { loops } = this.wanted;
    for (const [id, voice] of this.loops) {
      const isWanted = loops.some((loop) => loop.id === id);
      if (isWanted && this.sounds.get(voice.key) === voice.buffer) continue;
      voice.stop();
      this.loops.delete(id);
    }
    for (const loop of loops) {
      const heard = loop.isResting ? { ...loop, volume: 0, pitch: 0 } : loop;
      const buffer = this.sounds.get(loop.key);
      if (this.loops.has(loop.id)) this.loops.get(loop.id)!.set(heard);
      else if (buffer && this.running) {
        this.loops.set(loop.id, new Voice(this.buses!.effects, buffer, heard, {}));
      }
    }
  }

  /** A refusal is normal, before a gesture or during a call; the next gesture tries again. */
  private followVisibility(): void {
    const { ctx } = Howler;
    const change = this.stage.isHidden() ? ctx?.suspend() : ctx?.resume();
    change?.then(
      () => this.catchUp(),
      () => {},
    );
  }

  private clear(): void {
    this.sounds.clear();
    this.waiting.clear();
    this.want(SILENCE);
    for (const bus of Object.values(this.buses ?? {})) bus.disconnect();
    for (const { filter } of Object.values(this.mufflers ?? {})) filter.disconnect();
  }
}
