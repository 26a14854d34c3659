/**
 * Turns one pad's buttons and axes into controls. Of a pad with no standard mapping, only the first
 * stick and the first buttons are trusted. The rest goes by number, for the player to bind.
 */
import { isControl, PAD_BUTTONS } from '../../input/controls';
import { stickGain } from './sticks';

const WAYS = ['Up', 'Down', 'Left', 'Right'];
const TRUSTED_BUTTONS = PAD_BUTTONS.indexOf('PadUp');
/** A trigger or an axis at rest can read a little off. */
const SLACK = 0.1;
/** An axis that stays in the middle for this many frames rests there: it was held when first seen. */
const SETTLING_FRAMES = 30;
/** One that stays there for this many has not merely passed through. */
const STOPPING_FRAMES = 5;
/** Further than a thumb moves a stick in its first frame. */
const LEAP = 0.4;
/** A hat is one axis that counts eight ways clockwise, from -1 (up) to 1. At rest it is beyond. */
const isRestingHat = (value: number): boolean => value > 1 + SLACK;

type Controls = Record<string, number>;

function valueOf({ value, pressed }: GamepadButton): number {
  if (value > SLACK) return value;
  return pressed ? 1 : 0;
}

function addStick(controls: Controls, prefix: string, x = 0, y = 0): void {
  const gain = stickGain(x, y);
  [-y, y, -x, x].forEach((lean, way) => {
    const name = prefix + WAYS[way];
    controls[name] = Math.max(controls[name] ?? 0, lean * gain);
  });
}

/** One axis of a pad with no standard mapping, and where it rests. A trigger rests at one end. */
class OddAxis {
  private framesInMiddle = 0;
  /** Many triggers read just 0 until they are first pulled, and so look like sticks. */
  private stage: 'untouched' | 'moved' | 'known';

  constructor(
    public rest: number,
    mayBeTrigger: boolean,
  ) {
    this.stage = mayBeTrigger && rest === 0 ? 'untouched' : 'known';
  }

  /** Takes a frame's value, and returns how far that is from the rest, from -1 to 1. */
  follow(value: number): number {
    this.framesInMiddle = Math.abs(value) < SLACK / 2 ? this.framesInMiddle + 1 : 0;
    if (isRestingHat(value)) this.rest = value;
    else if (this.framesInMiddle === SETTLING_FRAMES) this.rest = 0;
    if (this.stage === 'untouched' && value !== 0) {
      // A stick starts from the middle, and a d-pad goes all the way. A trigger starts near its end.
      if (value > -1 && value < -LEAP) this.rest = -1;
      this.stage = value > 0 ? 'moved' : 'known';
    } else if (this.stage === 'moved') {
      // Let go, a stick stops in the middle, and a trigger goes on to the other end.
      if (value < SLACK - 1) this.rest = -1;
      if (this.rest !== 0 || this.framesInMiddle === STOPPING_FRAMES) this.stage = 'known';
      else if (value < 0) return 0;
    }
    return (value - this.rest) / (1 + Math.abs(this.rest));
  }
}

export class PadReader {
  private readonly axes: OddAxis[];

  constructor({ axes }: Gamepad) {
    const isTrusted = (index: number): boolean => index < 2 || (axes.length === 8 && index >= 6);
    this.axes = axes.map((value, index) => new OddAxis(value, !isTrusted(index)));
  }

  /** How far each control is down. The left stick and the d-pad are the same four. */
  read({ buttons, axes, mapping }: Gamepad): Controls {
    const isStandard = mapping === 'standard';
    const controls: Controls = {};
    buttons.forEach((button, index) => {
      const isNamed = index < (isStandard ? PAD_BUTTONS.length : TRUSTED_BUTTONS);
      const name = isNamed ? PAD_BUTTONS[index] : `PadButton${index}`;
      if (isControl(name)) controls[name] = valueOf(button);
    });
    if (isStandard) {
      addStick(controls, 'Pad', axes[0], axes[1]);
      addStick(controls, 'PadAim', axes[2], axes[3]);
    } else this.addOddAxes(controls, axes);
    return controls;
  }

  private addOddAxes(controls: Controls, axes: readonly number[]): void {
    const leans = this.axes.map((axis, index) => axis.follow(axes[index]));
    const rests = this.axes.map(({ rest }) => rest);
    const [x, y] = axes.map((value, index) => (Math.abs(value - rests[index]) > SLACK ? value : 0));
    addStick(controls, 'Pad', x, y);
    // As Linux lists most pads, the d-pad is the last two of eight axes.
    const hasDpad = axes.length === 8 && rests.slice(6).every((rest) => Math.abs(rest) < SLACK);
    if (hasDpad) addStick(controls, 'Pad', axes[6], axes[7]);

    axes.forEach((value, index) => {
      const rest = rests[index];
      if (isRestingHat(rest)) {
        const angle = ((value + 1) * 7 * Math.PI) / 8;
        if (!isRestingHat(value)) addStick(controls, 'Pad', Math.sin(angle), -Math.cos(angle));
      } else if (isControl(`PadAxis${index}Plus`)) {
        const lean = leans[index];
        controls[`PadAxis${index}Plus`] = lean * stickGain(lean, 0);
        controls[`PadAxis${index}Minus`] = -lean * stickGain(lean, 0);
      }
    });
  }
}
