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

export class PadReader {
  /** Where each axis rests: as it was first seen. A trigger rests at one end. */
  private readonly rests: number[];
  private readonly framesInMiddle: number[];

  constructor({ axes }: Gamepad) {
    this.rests = [...axes];
    this.framesInMiddle = axes.map(() => 0);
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
    const { rests } = this;
    axes.forEach((value, index) => this.findRest(index, value));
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
        const lean = (value - rest) / (1 + Math.abs(rest));
        controls[`PadAxis${index}Plus`] = lean * stickGain(lean, 0);
        controls[`PadAxis${index}Minus`] = -lean * stickGain(lean, 0);
      }
    });
  }

  private findRest(index: number, value: number): void {
    const { rests, framesInMiddle } = this;
    framesInMiddle[index] = Math.abs(value) < SLACK / 2 ? framesInMiddle[index] + 1 : 0;
    if (isRestingHat(value)) rests[index] = value;
    else if (framesInMiddle[index] === SETTLING_FRAMES) rests[index] = 0;
  }
}
