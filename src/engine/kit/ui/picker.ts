/**
 * Hover, click, and drag and drop, alike for a mouse and a finger.
 *
 *     const picker = createPicker<Card>(); // keep it in state
 *     updatePicker(picker, ctx, cards); // in update
 *     if (picker.dragged) Object.assign(picker.dragged, picker.dragTo);
 *     if (picker.dropped) play(picker.dropped, topmost(foes, picker.pointer));
 */
import { check, checkFinite, checkList, checkPoint } from '../../base/checks';
import { contains, distance, type Point, type Rect } from '../../base/geometry';
import { cos, sin } from '../../base/portable';
import { declarePrivate } from '../../base/kinds';
import type { Context } from '../../core/scene';
import type { View } from '../../draw/view';

/** A rectangle, perhaps turned about its centre. */
export type TurnedRect = Rect & { rotation?: number };

/** What the pointer is doing to a list of things. It is plain data. */
export interface Picker<Thing> {
  /** In the world. */
  pointer: Point;
  /** Under the pointer; or, from a press until its end, the thing pressed. */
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
  /** Where the press began, in native pixels; its place in the thing; and the tick last seen. */
  press: { at: Point; grip: Point; tick: number } | undefined;
}

declarePrivate<Picker<unknown>>({ having: ['hovered', 'dragTo'], fields: ['press'] });

/** What `updatePicker` takes. */
export interface PickerOptions<Thing> {
  /** The view that the things are drawn in. */
  view?: View;
  /** Where a thing is, if it is no rectangle itself. */
  boxOf?(thing: Thing): TurnedRect;
}

/** A press becomes a drag after this many native pixels, or a quarter of a fingertip. */
const DRAG_FROM = 3;

function isWithin(box: TurnedRect, point: Point): boolean {
  const rotation = box?.rotation ?? 0;
  checkFinite('rect.rotation', rotation);
  if (rotation === 0) return contains(box, point);
  const x = point.x - box.x - box.width / 2;
  const y = point.y - box.y - box.height / 2;
  return contains(box, {
    x: box.x + box.width / 2 + x * cos(rotation) + y * sin(rotation),
    y: box.y + box.height / 2 - x * sin(rotation) + y * cos(rotation),
  });
}

/** The last of the things at a point, which is on top if they are drawn in order. */
export function topmost<Thing>(
  things: readonly Thing[],
  point: Point,
  boxOf = (thing: Thing): TurnedRect => thing as TurnedRect,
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
  };
}

/** Call it once on each tick, with the things in the order in which they are drawn. */
export function updatePicker<Thing>(
  picker: Picker<Thing>,
  ctx: Context,
  things: readonly Thing[],
  { view, boxOf = (thing) => thing as TurnedRect }: PickerOptions<Thing> = {},
): void {
  check(picker?.dragTo !== undefined, 'picker', 'a picker, from createPicker', picker);
  const { pointer, lastDevice } = ctx.input;
  const native = { x: pointer.x, y: pointer.y };
  const at = view?.toWorld(native) ?? native;
  const isInside = pointer.inside && (view?.contains(native) ?? true);
  const under = isInside ? topmost(things, at, boxOf) : undefined;
  Object.assign(picker, {
    pointer: at,
    clicked: undefined,
    dropped: undefined,
    cancelled: undefined,
  });

  if (pointer.pressed && under !== undefined && !picker.press) {
    const box = boxOf(under);
    picker.held = under;
    picker.press = { at: native, grip: { x: at.x - box.x, y: at.y - box.y }, tick: ctx.tick };
  }
  const { press, held } = picker;
  picker.hovered = held ?? under;
  if (!press) return;

  const slack = Math.max(DRAG_FROM, lastDevice === 'touch' ? ctx.screen.fingerSize / 4 : 0);
  if (distance(press.at, native) >= slack) picker.dragged = held;
  picker.dragTo = { x: at.x - press.grip.x, y: at.y - press.grip.y };
  // Ticks were missed if another scene was on top, and the pointer has been busy with that.
  const isBroken = ctx.tick > press.tick + 1 || !things.includes(held!);
  press.tick = ctx.tick;
  if (pointer.down && !isBroken) return;

  if (isBroken || !pointer.released) picker.cancelled = held;
  else if (picker.dragged === undefined) picker.clicked = held;
  else picker.dropped = held;
  Object.assign(picker, { hovered: under, held: undefined, dragged: undefined, press: undefined });
}
