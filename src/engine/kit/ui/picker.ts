/**
 * Hover, click, and drag and drop, alike for a mouse and a finger; and with `keys`, for keys and pads.
 *
 *     const picker = createPicker<Card>(); // keep it in state
 *     updatePicker(picker, ctx, cards, { keys: true, canDrag: () => true }); // in update
 *     if (picker.dragged) Object.assign(picker.dragged, picker.dragTo);
 *     if (picker.dropped) play(picker.dropped, topmost(foes, picker.pointer));
 */
import { check, checkList } from '../../base/checks';
import { clamp, distance, overlaps, type Point, type Rect } from '../../base/geometry';
import { isEqual } from '../../base/json';
import type { Context } from '../../core/scene';
import type { View } from '../../draw/view';
import type { Input } from '../../input/input';
import { middleOf } from '../world/boxes';
import { pagesOf } from './paging';
import {
  endPress,
  itself,
  trackPointer,
  type PickBox,
  type Picker,
  type TrackOptions,
} from './tracker';

/** What `updatePicker` takes. */
export interface PickerOptions<Thing> extends Omit<TrackOptions<Thing>, 'isMenu'> {
  /** Whether the menus' keys and buttons work it too. It needs `UI_ACTIONS`. */
  keys?: boolean;
  /** What screen readers say of the thing that is hovered. */
  textOf?(thing: Thing): string;
}

const WAYS = {
  uiUp: { x: 0, y: -1 },
  uiDown: { x: 0, y: 1 },
  uiLeft: { x: -1, y: 0 },
  uiRight: { x: 1, y: 0 },
};

/** Farther than any two things are apart. */
const FAR = 1e6;
/** How much more a step aside counts than one ahead. */
const ASIDE = 1.25;

/** Lower is nearer. It is Infinity if `to` does not lie that way. */
function farness(from: Rect, to: Rect, way: Point): number {
  const [start, end] = [middleOf(from), middleOf(to)];
  const [along, aside] = way.x ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const apart = { x: Math.abs(end.x - start.x), y: Math.abs(end.y - start.y) };
  const gap = {
    x: apart.x - (from.width + to.width) / 2,
    y: apart.y - (from.height + to.height) / 2,
  };
  const isInLine = gap[aside] < 0;
  if ((end[along] - start[along]) * way[along] <= 0 || (!isInLine && gap[along] < 0)) {
    return Infinity;
  }
  return (
    Math.max(0, gap[along]) + (isInLine ? 0 : ASIDE * apart[aside]) + distance(start, end) / 1000
  );
}

function leastOf<Thing>(
  things: readonly Thing[],
  score: (thing: Thing) => number,
): Thing | undefined {
  let best: { thing?: Thing; score: number } = { score: Infinity };
  for (const thing of things) if (score(thing) < best.score) best = { thing, score: score(thing) };
  return best.thing;
}

/** A scroll area is left only at its end, and entered only where it shows. */
function neighbourOf<Thing>(
  thing: Thing,
  things: readonly Thing[],
  boxOf: (thing: Thing) => PickBox,
  way: Point,
): Thing {
  const from = boxOf(thing);
  const nearest = (mayBe: (box: PickBox) => boolean): Thing | undefined =>
    leastOf(things, (one) => {
      const box = boxOf(one);
      return mayBe(box) ? farness(from, box, way) : Infinity;
    });
  return (
    nearest(({ within }) => within !== undefined && isEqual(within, from.within)) ??
    nearest((box) => !box.within || overlaps(box, box.within)) ??
    thing
  );
}

function followArrows<Thing>(
  picker: Picker<Thing>,
  input: Input<string>,
  things: readonly Thing[],
  boxOf: (thing: Thing) => PickBox,
): void {
  const { hovered, pointer } = picker;
  const [, way] = Object.entries(WAYS).find(([action]) => input.repeated(action)) ?? [];
  if (hovered !== undefined && !things.includes(hovered)) {
    picker.hovered = leastOf(things, (thing) => distance(pointer, middleOf(boxOf(thing))));
  }
  const pages = pagesOf(input);
  if (!way && pages === 0) return;
  const from = picker.hovered;
  picker.memory.isByKeys = true;
  if (from === undefined) picker.hovered = things[0];
  else if (way) picker.hovered = neighbourOf(from, things, boxOf, way);
  else {
    const { x, y, within } = boxOf(from);
    const peers = things.filter((one) => isEqual(boxOf(one).within, within));
    const goal = y + clamp(pages * (within?.height ?? FAR), -FAR, FAR);
    picker.hovered = leastOf(
      peers,
      (one) => Math.abs(boxOf(one).y - goal) + Math.abs(boxOf(one).x - x) / FAR,
    );
  }
}

function followKeys<Thing>(
  picker: Picker<Thing>,
  ctx: Context,
  things: readonly Thing[],
  { boxOf = itself, canDrag }: PickerOptions<Thing>,
): void {
  const input: Input<string> = ctx.input;
  const { memory } = picker;
  const confirms = input.pressed('uiConfirm') && !input.mashing;
  followArrows(picker, input, things, boxOf);
  memory.isByKeys ||= confirms;
  if (!memory.isByKeys) return;
  const thing = picker.hovered;
  if (confirms) picker.hovered ??= things[0];
  if (picker.hovered !== undefined) picker.pointer = middleOf(boxOf(picker.hovered));
  if (confirms && thing !== undefined) {
    if (picker.dragged !== undefined) endPress(picker, 'dropped');
    else if (!canDrag?.(thing)) picker.clicked = thing;
    else {
      const { width, height } = boxOf(thing);
      Object.assign(picker, { held: thing, dragged: thing });
      picker.press = { grip: { x: width / 2, y: height / 2 }, at: picker.pointer, tick: ctx.tick };
    }
  } else if (input.pressed('uiCancel')) endPress(picker, 'cancelled');
  const { press, pointer } = picker;
  if (press) picker.dragTo = { x: pointer.x - press.grip.x, y: pointer.y - press.grip.y };
}

function onScreen(box: PickBox, view: View | undefined): PickBox {
  const { x, y, width, height, within } = box;
  if (!view) return { x, y, width, height, within };
  const from = view.fromWorld(box);
  const to = view.fromWorld({ x: x + width, y: y + height });
  return { ...from, width: to.x - from.x, height: to.y - from.y };
}

/** Call it once on each tick, with the things in the order in which they are drawn. */
export function updatePicker<Thing>(
  picker: Picker<Thing>,
  ctx: Context,
  things: readonly Thing[],
  options: PickerOptions<Thing> = {},
): void {
  check(picker?.dragTo !== undefined, 'picker', 'a picker, from createPicker', picker);
  checkList('things', things);
  const { keys = false, view, boxOf = itself, textOf } = options;
  if (keys) ctx.input.takeForMenu();
  // A picker in a player's save may be from before it had one.
  picker.memory ??= { lastTick: -2 };
  const { memory } = picker;
  // The game has moved the focus.
  if (keys && picker.hovered !== undefined && picker.hovered !== memory.hovered) {
    memory.isByKeys = true;
  }
  trackPointer(picker, ctx, things, { ...options, isMenu: keys });
  const isPointing = picker.press && !memory.isByKeys;
  if (keys && !isPointing) followKeys(picker, ctx, things, options);
  const { hovered } = picker;
  memory.box = hovered === undefined ? undefined : onScreen(boxOf(hovered), view);
  const text = hovered === undefined ? undefined : textOf?.(hovered);
  if (text && text !== memory.said) ctx.screen.announce(text);
  Object.assign(memory, { said: text, hovered });
}
