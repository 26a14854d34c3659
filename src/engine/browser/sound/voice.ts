/** One sound as it plays. */
import type { Heard } from '../../core/sound/place';

/** In seconds: how quickly a change is followed. At once, it would click. */
const SMOOTHING = 0.01;

/** Of the left and the right. The near side stays as it is: a panner would add the far one to it, and clip. */
function sidesOf({ pan = 0 }: Heard): number[] {
  return [pan, -pan].map((away) => 1 - Math.max(0, away));
}

/** Takes a parameter from where it is now to a value, in a straight line. */
export function glide(
  { currentTime: now }: BaseAudioContext,
  param: AudioParam,
  to: number,
  seconds: number,
): void {
  const { value } = param;
  param.cancelScheduledValues(now).setValueAtTime(value, now);
  param.linearRampToValueAtTime(to, now + seconds);
}

export class Voice {
  readonly source: AudioBufferSourceNode;
  hasEnded = false;
  private readonly gain: GainNode;
  private readonly sides: GainNode[];
  private heard: Heard;

  /** With `loop`, it goes back by itself, to the sample. It rises to its volume over `fade` seconds. */
  constructor(
    readonly bus: AudioNode,
    readonly buffer: AudioBuffer,
    heard: Heard,
    loop?: { loopFrom?: number; loopTo?: number; from?: number },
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
    // As stereo, so that a mono sound has both sides.
    this.gain = new GainNode(context, {
      gain: fade > 0 ? 0 : heard.volume,
      channelCountMode: 'explicit',
    });
    this.sides = sidesOf(heard).map((gain) => new GainNode(context, { gain }));
    const splitter = this.source.connect(this.gain).connect(context.createChannelSplitter(2));
    const merger = context.createChannelMerger(2);
    this.sides.forEach((side, at) => splitter.connect(side, at).connect(merger, 0, at));
    merger.connect(bus);
    this.source.onended = () => {
      this.hasEnded = true;
      merger.disconnect();
    };
    if (fade > 0) glide(context, this.gain.gain, heard.volume, fade);
    this.source.start(0, loop?.from);
  }

  get key(): string {
    return this.heard.key;
  }

  /** A pitch of 0 holds it where it is. */
  set(heard: Heard): void {
    const follow = (param: AudioParam, value: number, before: number): unknown =>
      value !== before && param.setTargetAtTime(value, this.bus.context.currentTime, SMOOTHING);
    follow(this.gain.gain, heard.volume, this.heard.volume);
    follow(this.source.playbackRate, heard.pitch, this.heard.pitch);
    const [sides, before] = [heard, this.heard].map(sidesOf);
    this.sides.forEach(({ gain }, at) => follow(gain, sides[at], before[at]));
    this.heard = heard;
  }

  stop(fade = SMOOTHING): void {
    this.hasEnded = true;
    glide(this.bus.context, this.gain.gain, 0, fade);
    this.source.stop(this.bus.context.currentTime + fade);
  }
}
