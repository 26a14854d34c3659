/** Follows a pointer's press on some things, from its start to its end. Pickers, menus, lists and icons all use it. */
import { checkFinite, checkList, checkPoint } from '../../base/checks';
import { contains, distance, type Point, type Rect } from '../../base/geometry';
import { declarePrivate } from '../../base/kinds';
import { TAU } from '../../base/portable';
import type { Context } from '../../core/scene';
import type { View } from '../../draw/view';
import { rotate } from '../../shapes/angles';
import { middleOf } from '../world/boxes';

/** A rectangle, perhaps turned about its centre, and perhaps shown only `within` another. */
export type PickBox = Rect & { rotation?: number; within?: Rect };

/** What the player is doing to a list of things. It is plain data. */
export interface Picker<Thing> {
  /** In the world. */
  pointer: Point;
  /** Under the pointer. Without `keys`, from a press until its end, it is the thing pressed. */
  hovered: Thing | undefined;
  /** Pressed, and not yet let go. */
  held: Thing | undefined;
  /** Held, and moved since. */
  dragged: Thing | undefined;
  /** Where the corner of the held thing's box would be, had it followed the pointer. */
  dragTo: Point;
  /** These three last one tick. `cancelled` is a press that ended but was not let go, as on a pause. */
  clicked: Thing | undefined;
  dropped: Thing | undefined;
  cancelled: Thing | undefined;
  /** Where and when the press began, in native pixels; and its place in the thing. One that `isSpent` is no click. */
  press: { at: Point; grip: Point; tick: number; isSpent?: boolean } | undefined;
  memory: Memory;
}

interface Memory {
  lastTick: number;
  /** Whether anything has been pressed since it appeared, or came back on top. */
  isUsed?: boolean;
  /** Whether keys have moved it since the pointer last did. */
  isByKeys?: boolean;
  /** What was hovered, where it was on the screen, and what screen readers have said of it. */
  hovered?: unknown;
  box?: PickBox;
  said?: string;
}

declarePrivate<Picker<unknown>>({ having: ['hovered', 'dragTo'], fields: ['press', 'memory'] });

export interface TrackOptions<Thing> {
  /** The view that the things are drawn in. */
  view?: View;
  /** Where a thing is, if it is no rectangle itself. */
  boxOf?(thing: Thing): PickBox;
  /** By default all can be dragged; or with `keys`, none. */
  canDrag?(thing: Thing): boolean;
  /** Whether it ignores a press that was meant for the scene before, and is moved by keys too. */
  isMenu?: boolean;
}

/** A press becomes a drag after this many native pixels, or a quarter of a fingertip. */
const DRAG_FROM = 3;

export const itself = (thing: unknown): PickBox => thing as PickBox;

export function slackOf({ input, screen }: Context): number {
  return Math.max(DRAG_FROM, input.lastDevice === 'touch' ? screen.fingerSize / 4 : 0);
}

function isWithin(box: PickBox, point: Point): boolean {
  const rotation = box?.rotation ?? 0;
  checkFinite('rect.rotation', rotation);
  const unturned = rotation === 0 ? point : rotate(point, -rotation % TAU, middleOf(box));
  return contains(box, unturned) && (!box.within || contains(box.within, point));
}

/** The last of the things at a point, which is on top if they are drawn in order. */
export function topmost<Thing>(
  things: readonly Thing[],
  point: Point,
  boxOf: (thing: Thing) => PickBox = itself,
): Thing | undefined {
  checkList('things', things);
  checkPoint('point', point);
  return things.findLast((thing) => isWithin(boxOf(thing), point));
}

/** Makes a picker. */
export function createPicker<Thing>(): Picker<Thing> {
  return {
    pointer: { x: 0, y: 0 },
    hovered: undefined,
    held: undefined,
    dragged: undefined,
    dragTo: { x: 0, y: 0 },
    clicked: undefined,
    dropped: undefined,
    cancelled: undefined,
    press: undefined,
    memory: { lastTick: -2 },
  };
}

export function endPress<Thing>(
  picker: Picker<Thing>,
  how: 'clicked' | 'dropped' | 'cancelled',
): void {
  picker[how] = picker.held;
  Object.assign(picker, { held: undefined, dragged: undefined, press: undefined });
}

export function trackPointer<Thing>(
  picker: Picker<Thing>,
  ctx: Context,
  things: readonly Thing[],
  { view, boxOf = itself, isMenu, canDrag = () => !isMenu }: TrackOptions<Thing>,
  pointer = ctx.input.pointer,
): void {
  const { memory } = picker;
  // Ticks were missed if another scene was on top, and the pointer has been busy with that.
  const isBack = ctx.tick > memory.lastTick + 1;
  memory.lastTick = ctx.tick;
  if (isBack) Object.assign(memory, { isUsed: false, said: undefined });
  Object.assign(picker, { clicked: undefined, dropped: undefined, cancelled: undefined });
  const takesOver = memory.isByKeys && (pointer.pressed || (pointer.moved && pointer.inside));
  if (isBack || takesOver || !things.includes(picker.held!)) endPress(picker, 'cancelled');
  if (takesOver) memory.isByKeys = false;
  if (memory.isByKeys) return;

  const native = { x: pointer.x, y: pointer.y };
  const at = view?.toWorld(native) ?? native;
  const isInside = pointer.inside && (view?.contains(native) ?? true);
  const under = isInside ? topmost(things, at, boxOf) : undefined;
  // The second half of the double click that opened it, or a click that was meant for play.
  const isLeftOver = isMenu && ((pointer.double && !memory.isUsed) || ctx.input.mashing);
  memory.isUsed ||= pointer.pressed;
  if (pointer.pressed && under !== undefined && !picker.press && !isLeftOver) {
    const box = boxOf(under);
    picker.held = under;
    picker.press = { at: native, grip: { x: at.x - box.x, y: at.y - box.y }, tick: ctx.tick };
  }
  const { press, held } = picker;
  picker.pointer = at;
  picker.hovered = isMenu || !pointer.down ? under : (held ?? under);
  if (!press) return;

  const mayDrag = canDrag(held!);
  if (mayDrag && distance(press.at, native) >= slackOf(ctx)) picker.dragged = held;
  picker.dragTo = { x: at.x - press.grip.x, y: at.y - press.grip.y };
  if (pointer.down) return;
  const isClick = !press.isSpent && (mayDrag || under === held);
  if (pointer.released && picker.dragged !== undefined) endPress(picker, 'dropped');
  else endPress(picker, pointer.released && isClick ? 'clicked' : 'cancelled');
}
