/** One sound as it plays. */
import type { Heard } from '../../core/sound/place';

/** In seconds: how quickly a change is followed. At once, it would click. */
const SMOOTHING = 0.01;

export class Voice {
  readonly source: AudioBufferSourceNode;
  hasEnded = false;
  private readonly gain: GainNode;
  private readonly panner: StereoPannerNode;
  private heard: Heard;

  /** With `loop`, it goes back by itself, to the sample. It rises to its volume over `fade` seconds. */
  constructor(
    readonly bus: AudioNode,
    readonly buffer: AudioBuffer,
    heard: Heard,
    loop?: { loopFrom?: number; loopTo?: number },
    fade = 0,
  ) {
    const { context } = bus;
    this.heard = heard;
    this.source = new AudioBufferSourceNode(context, {
      buffer,
      loop: loop !== undefined,
      loopStart: loop?.loopFrom ?? 0,
      // Unless it is said, browsers ignore the start too.
      loopEnd: loop?.loopTo ?? buffer.duration,
      playbackRate: heard.pitch,
    });
    this.gain = new GainNode(context, { gain: fade > 0 ? 0 : heard.volume });
    // As stereo, a mono sound in the middle is as loud as it is with no panner.
    this.panner = new StereoPannerNode(context, {
      pan: heard.pan ?? 0,
      channelCountMode: 'explicit',
    });
    this.source.connect(this.gain).connect(this.panner).connect(bus);
    this.source.onended = () => {
      this.hasEnded = true;
      this.panner.disconnect();
    };
    if (fade > 0) this.fadeTo(heard.volume, fade);
    this.source.start();
  }

  get key(): string {
    return this.heard.key;
  }

  /** A pitch of 0 holds it where it is. */
  set(heard: Heard): void {
    const follow = (param: AudioParam, value = 0, before = 0): unknown =>
      value !== before && param.setTargetAtTime(value, this.bus.context.currentTime, SMOOTHING);
    follow(this.gain.gain, heard.volume, this.heard.volume);
    follow(this.source.playbackRate, heard.pitch, this.heard.pitch);
    follow(this.panner.pan, heard.pan, this.heard.pan);
    this.heard = heard;
  }

  stop(fade = SMOOTHING): void {
    this.hasEnded = true;
    this.fadeTo(0, fade);
    this.source.stop(this.bus.context.currentTime + fade);
  }

  private fadeTo(volume: number, seconds: number): void {
    const { gain } = this.gain;
    const now = this.bus.context.currentTime;
    const { value } = gain;
    gain.cancelScheduledValues(now).setValueAtTime(value, now);
    gain.linearRampToValueAtTime(volume, now + seconds);
  }
}
