/**
 * Places the touch controls, in CSS pixels. Each in turn takes the free place that is nearest to
 * its thumb and hides the least of the picture. Sticks shrink if that clears the picture.
 */
import { clamp, magnitude, type Rect } from '../base/geometry';
import type { TouchControl } from './touch';

const BUTTON_SIZE = 56;
const STICK_SIZES = [132, 116, 100, 88, 76];
const GAP = 8;
/** From the edges of the screen: where a thumb is at ease, and the least. */
const RESTING_MARGIN = 20;
const MARGIN = 4;

// Costs, in pixels of reach: of hiding a button's worth of the picture, of lying on the other
// thumb's half, and of each pixel that sticks give up.
const HIDING_COST = 220;
const CROSSING_COST = 60;
const SHRINKING_COST = 3;
/** Only a host far smaller than a phone leaves no choice. */
const OVERLAP_COST = 1e6;

interface Place {
  box: Rect;
  cost: number;
}

function sharedArea(a: Rect, b: Rect): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

function grow({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

function cheapest<Option extends { cost: number }>(options: Option[]): Option {
  return options.reduce((best, option) => (option.cost < best.cost ? option : best));
}

function place(size: number, isLeft: boolean, taken: Rect[], safe: Rect, picture: Rect): Place {
  const rest = grow(safe, -RESTING_MARGIN);
  const home = { x: isLeft ? rest.x : rest.x + rest.width - size, y: rest.y + rest.height - size };
  const edges = [grow(picture, MARGIN), ...taken.map((box) => grow(box, GAP))];

  /** Along one axis, the places worth trying: at home, at the screen's ends, and against each thing. */
  function stops(axis: 'x' | 'y', side: 'width' | 'height'): number[] {
    const first = safe[axis] + MARGIN;
    const last = Math.max(first, safe[axis] + safe[side] - MARGIN - size);
    const against = edges.flatMap((edge) => [edge[axis] - size, edge[axis] + edge[side]]);
    return [home[axis], first, last, ...against].map((at) => clamp(at, first, last));
  }

  function costOf(box: Rect): number {
    const isOnLeft = box.x + size / 2 < safe.x + safe.width / 2;
    const crowded = taken.filter((other) => sharedArea(box, grow(other, GAP / 2)) > 0);
    return (
      magnitude(box.x - home.x, box.y - home.y) +
      (HIDING_COST * sharedArea(box, picture)) / (BUTTON_SIZE * BUTTON_SIZE) +
      (isOnLeft === isLeft ? 0 : CROSSING_COST) +
      OVERLAP_COST * crowded.length
    );
  }

  const rows = stops('y', 'height');
  const boxes = stops('x', 'width').flatMap((x) =>
    rows.map((y) => ({ x, y, width: size, height: size })),
  );
  return cheapest(boxes.map((box) => ({ box, cost: costOf(box) })));
}

/** A square for each control. `safe` is the part of the host that no notch covers. */
export function layoutTouch(controls: readonly TouchControl[], safe: Rect, picture: Rect): Rect[] {
  const isButton = (index: number): boolean => 'button' in controls[index];
  const order = [...controls.keys()].sort((a, b) => Number(isButton(a)) - Number(isButton(b)));
  const layouts = STICK_SIZES.map((stickSize) => {
    const boxes: Rect[] = [];
    let cost = SHRINKING_COST * (STICK_SIZES[0] - stickSize);
    for (const index of order) {
      const { side } = controls[index];
      const isLeft = side ? side === 'left' : index === order[0] && !isButton(index);
      const size = isButton(index) ? BUTTON_SIZE : stickSize;
      const best = place(size, isLeft, Object.values(boxes), safe, picture);
      boxes[index] = best.box;
      cost += best.cost;
    }
    return { boxes, cost };
  });
  return cheapest(layouts).boxes;
}
