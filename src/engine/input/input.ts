/**
 * What the player is doing on this tick: named actions, and pointers in native pixels.
 *
 *     hero.x += 2 * ctx.input.axis('left', 'right');
 *     if (ctx.input.pressed('jump')) hero.vy = -4;
 *     if (ctx.input.pointer.pressed) shootAt(ctx.input.pointer);
 */
import { checkBox, checkFinite, checkOneOf } from '../base/checks';
import { clamp, magnitude, type Point, type Rect } from '../base/geometry';
import { labelOf, type BindingTable } from './bindings';
import {
  checkControl,
  DEVICES,
  directControl,
  DOWN_FROM,
  isControl,
  type ActionName,
  type Device,
} from './controls';
import { livePointer, pointersOf, type Pointer } from './pointer';
import type { Held, InputHistory, Presses, Typed } from './state';
import { actionsOf, type TouchControl } from './touch';

/** The actions of the game's definition, as they stand on this tick. */
export interface Actions<Action extends string = ActionName> {
  /** Whether the action is held. */
  down(action: Action): boolean;
  /** Whether it went down on this tick. */
  pressed(action: Action): boolean;
  /** Whether it was pressed, or has been held long enough to count again, as a key does in a text. */
  repeated(action: Action): boolean;
  /** Whether it went up on this tick, or while the scene was covered. */
  released(action: Action): boolean;
  /** From -1 to 1. Keys give whole numbers, and sticks all in between. */
  axis(negative: Action, positive: Action): number;
  /** Two axes as one vector, never longer than 1, so diagonals are not faster. */
  vector(left: Action, right: Action, up: Action, down: Action): Point;
  /** The name of the action's control, as this player knows it: "Z" on AZERTY, "A" on a pad. */
  prompt(action: Action): string;
  /** Shakes the pad, if there is one that can. `strength` is from 0 to 1. */
  rumble(strength: number, ticks: number): void;
}

/** Actions from every device, and the pointers. */
export interface Input<Action extends string = ActionName> extends Actions<Action> {
  /** The mouse, or the first finger down. */
  readonly pointer: Pointer;
  /** Every mouse, pen and finger. A lifted finger stays for the tick of its release. */
  readonly pointers: readonly Pointer[];
  /** The mouse wheel on this tick: -1 for up, 1 for down, or 0. The page does not scroll while a game asks. */
  readonly wheel: number;
  /** How far the wheel or a touchpad has scrolled down on this tick, in native pixels. */
  readonly scroll: number;
  /** Whether the player is still hammering a control of play that also confirms. Menus wait meanwhile. */
  readonly mashing: boolean;
  /** Says that this tick is a menu's, and not play. Only the touch controls that it asks about then show. */
  takeForMenu(): void;
  /** What the objects in `ctx.pixi` have handed to `send` since the last tick. */
  readonly sent: readonly unknown[];
  /** The device that was last pressed. */
  readonly lastDevice: Device;
  /** The gamepads that are connected. */
  readonly pads: readonly Device[];
  /** The actions of these devices alone: one player's, in local co-op. */
  from(...devices: Device[]): Actions<Action>;
  /** The controls of each action, with the player's changes. */
  readonly bindings: Readonly<Record<Action, readonly string[]>>;
  /** A control's name, as this player knows it. */
  label(control: string): string;
  /**
   * Takes the keyboard for text, and gives what was typed on this tick. Call it on every tick of typing.
   * A tap on `area` brings up a phone's keyboard, and an IME shows its choices there.
   */
  typing(area: Rect): { typed: readonly Typed[]; composing: string };
  /** Whatever control went down on this tick, bound or not. Call it on every tick of waiting. */
  listen(): string | undefined;
  /**
   * Puts a control in place of the action's first on that kind of device, and saves it. Any other
   * action that had the control gets the old one in exchange, unless it is in `except`; their names are returned.
   */
  rebind(action: Action, control: string, except?: readonly Action[]): Action[];
  /** Goes back to the definition's bindings. */
  resetBindings(): void;
}

/** What `ctx.input` is made from. */
export interface InputSource extends InputHistory {
  bindings: BindingTable;
  touch: readonly TouchControl[];
  rumble(device: Device, strength: number, ticks: number): void;
  listening: Listening;
}

/** What one tick has asked for, bound or not. */
export interface Listening {
  actions: Set<string>;
  toAll?: boolean;
  toWheel?: boolean;
  forMenu?: boolean;
  typingAt?: Rect;
}

/** A held action repeats after this many ticks, and then this often. */
export const REPEAT_AFTER = 24;
export const REPEAT_EVERY = 6;

function createActions(source: InputSource, devices: readonly Device[]): Actions<string> {
  const { bindings } = source;
  for (const device of devices) checkOneOf('device', device, DEVICES);
  const direct = new Map(Object.keys(bindings.current).map((name) => [name, directControl(name)]));
  const current = (): Device =>
    devices.includes(source.now.lastDevice) ? source.now.lastDevice : devices[0];
  const touchLabels = new Map(
    source.touch.flatMap((control) =>
      actionsOf(control).map((action) => [
        action,
        control.label ?? ('button' in control ? action : 'Stick'),
      ]),
    ),
  );

  function strength(action: string, held: Held): number {
    const controls = bindings.of(action);
    source.listening.actions.add(action);
    let most = 0;
    for (const device of devices) {
      const values = held[device];
      if (!values) continue;
      most = Math.max(most, values[direct.get(action)!] ?? 0);
      for (const control of controls) most = Math.max(most, values[control] ?? 0);
    }
    return most;
  }
  const down = (action: string): boolean => strength(action, source.now.held) >= DOWN_FROM;
  const wasDown = (action: string, then: Presses | undefined): boolean =>
    then !== undefined && strength(action, then.held) >= DOWN_FROM;
  const isAgain = (action: string): boolean =>
    source.now.pressedAgain?.some(
      (control) => control === direct.get(action) || bindings.of(action).includes(control),
    ) ?? false;
  const pressed = (action: string): boolean =>
    down(action) && (!wasDown(action, source.before) || isAgain(action));
  const axis = (negative: string, positive: string): number =>
    strength(positive, source.now.held) - strength(negative, source.now.held);

  return {
    down,
    pressed,
    repeated(action) {
      const ticks = strength(action, source.now.heldFor) - 1;
      return (
        pressed(action) || (down(action) && ticks >= REPEAT_AFTER && ticks % REPEAT_EVERY === 0)
      );
    },
    released: (action) =>
      (!down(action) || isAgain(action)) &&
      (wasDown(action, source.before) || wasDown(action, source.beforeCover)),
    axis,
    vector(left, right, up, downward) {
      const x = axis(left, right);
      const y = axis(up, downward);
      const length = Math.max(1, magnitude(x, y));
      return { x: x / length, y: y / length };
    },
    prompt(action) {
      const device = current();
      const control = bindings.first(action, device);
      if (device === 'touch') {
        return touchLabels.get(action) ?? (bindings.of(action).includes('MouseLeft') ? 'Tap' : '');
      }
      return control ? labelOf(control, source.now.keyLabels) : '';
    },
    rumble(strength, ticks) {
      checkFinite('strength', strength);
      checkFinite('ticks', ticks);
      source.rumble(current(), clamp(strength, 0, 1), ticks);
    },
  };
}

export function createInput(source: InputSource): Input<string> {
  const players = new Map<string, Actions<string>>();
  return {
    pointer: livePointer(source),
    get wheel() {
      source.listening.toWheel = true;
      const { WheelUp = 0, WheelDown = 0 } = source.now.held.keyboard ?? {};
      return WheelDown - WheelUp;
    },
    get scroll() {
      source.listening.toWheel = true;
      return source.now.scrolled?.reduce((sum, pixels) => sum + pixels) ?? 0;
    },
    get mashing() {
      return source.now.mashing > 0;
    },
    takeForMenu() {
      source.listening.forMenu = true;
    },
    get sent() {
      return source.now.sent ?? [];
    },
    get lastDevice() {
      return source.now.lastDevice;
    },
    get pads() {
      return source.now.pads;
    },
    get bindings() {
      return source.bindings.current;
    },
    label(control) {
      checkControl(control);
      return labelOf(control, source.now.keyLabels);
    },
    from(...devices) {
      const key = devices.join();
      if (!players.has(key)) players.set(key, createActions(source, devices));
      return players.get(key)!;
    },
    typing(area) {
      checkBox('area', area);
      source.listening.typingAt = area;
      return { typed: source.now.typed ?? [], composing: source.now.composing };
    },
    listen() {
      source.listening.toAll = true;
      const pressed = DEVICES.flatMap((device) => {
        const isDown = ({ held }: Presses, control: string): boolean =>
          (held[device]?.[control] ?? 0) >= DOWN_FROM;
        return Object.keys(source.now.held[device] ?? {}).filter(
          (name) => isControl(name) && isDown(source.now, name) && !isDown(source.before, name),
        );
      });
      // An odd pad's axis may also be taken for its d-pad. Its own name is the certain one.
      return pressed.find((control) => control.startsWith('PadAxis')) ?? pressed[0];
    },
    rebind: (action, control, except = []) => source.bindings.rebind(action, control, except),
    resetBindings: () => source.bindings.save({}),
    get pointers() {
      return pointersOf(source);
    },
    // Last, because V8 keeps for good the getters that follow a spread, and so a destroyed game.
    ...createActions(source, DEVICES),
  };
}
