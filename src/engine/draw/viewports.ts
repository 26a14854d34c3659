/**
 * Rectangles within rectangles, which follow the screen's size.
 *
 *     const stack = viewportStack(ctx);
 *     stack.push({ left: 0, bottom: 0, right: 1, top: 1 }); // the top-right quarter
 *     stack.push({ left: -1, bottom: -1, right: 0, top: 1 }).rect; // its left half
 *     stack.pop();
 */
import { check, checkBox, checkPoint, checkRange, checkRect, checkSize } from '../base/checks';
import { clamp, type Point, type Rect, type Size } from '../base/geometry';
import { BLANK, declareClass, ownGetter } from '../base/kinds';

/** Part of a parent in normalised coordinates: -1 to 1 across it, with y up. */
export interface Edges {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** Part of a parent: normalised, or in pixels from its top-left corner. Cut to fit inside it. */
export type Area = Edges | Rect;

/** A rectangle of the screen. */
export interface Viewport {
  /** In whole native pixels, for the screen's present size. */
  readonly rect: Readonly<Rect>;
  /** From this viewport's normalised coordinates to native pixels. */
  toNative(point: Point): Point;
  /** From native pixels to this viewport's normalised coordinates. */
  toNormalised(point: Point): Point;
}

/** Viewports, each inside the one before. */
export interface ViewportStack {
  /** The last one pushed, or the whole screen. */
  readonly top: Viewport;
  /** Adds a viewport inside the top one; the whole of it by default. */
  push(area?: Area): Viewport;
  /** Goes back to the one before. Does nothing on an empty stack. */
  pop(): void;
}

const WHOLE: Edges = { left: -1, bottom: -1, right: 1, top: 1 };

function checkArea(area: Area): void {
  const wanted = '{ left, bottom, right, top } with y up, or { x, y, width, height }';
  check(Object(area) === area, 'area', wanted, area);
  if (!('left' in area)) return checkBox('area', area);
  checkRange('area.left', area.left);
  checkRange('area.bottom', area.bottom);
  checkRange('area.right', area.right, area.left);
  checkRange('area.top', area.top, area.bottom);
}

/** Edges are rounded, never sizes, so that neighbours share theirs. */
function placeIn(outer: Rect, area: Area): Rect {
  const { width, height } = outer;
  // It is read live, and may have changed.
  if (!('left' in area)) checkRect('area', area);
  const [left, right, top, bottom] =
    'left' in area
      ? [
          ((1 + area.left) * width) / 2,
          ((1 + area.right) * width) / 2,
          ((1 - area.top) * height) / 2,
          ((1 - area.bottom) * height) / 2,
        ]
      : [area.x, area.x + area.width, area.y, area.y + area.height];
  const edge = (offset: number, side: number): number => clamp(Math.round(offset), 0, side);
  const x = edge(left, width);
  const y = edge(top, height);
  return {
    x: outer.x + x,
    y: outer.y + y,
    width: edge(right, width) - x,
    height: edge(bottom, height) - y,
  };
}

/** A viewport within `parent`, which is another viewport or the screen's live size. */
export class NestedViewport implements Viewport {
  constructor(
    private readonly parent: Viewport | Size,
    private readonly area: Area = WHOLE,
  ) {
    checkArea(area);
    ownGetter<Viewport>(this, NestedViewport.prototype, 'rect');
  }

  get rect(): Rect {
    const { parent } = this;
    const outer =
      'rect' in parent ? parent.rect : { x: 0, y: 0, width: parent.width, height: parent.height };
    return placeIn(outer, this.area);
  }

  readonly toNative = (point: Point): Point => {
    checkPoint('point', point);
    const { x, y, width, height } = this.rect;
    return { x: x + ((1 + point.x) * width) / 2, y: y + ((1 - point.y) * height) / 2 };
  };

  readonly toNormalised = (point: Point): Point => {
    checkPoint('point', point);
    const { x, y, width, height } = this.rect;
    return {
      x: (2 * (point.x - x)) / (width || 1) - 1,
      y: 1 - (2 * (point.y - y)) / (height || 1),
    };
  };
}

class Stack implements ViewportStack {
  constructor(private readonly viewports: Viewport[]) {
    ownGetter<ViewportStack>(this, Stack.prototype, 'top');
  }

  get top(): Viewport {
    return this.viewports[this.viewports.length - 1];
  }

  readonly push = (area?: Area): Viewport => {
    this.viewports.push(new NestedViewport(this.top, area));
    return this.top;
  };

  readonly pop = (): void => {
    if (this.viewports.length > 1) this.viewports.pop();
  };
}

declareClass('Viewport', () => new NestedViewport(BLANK));
declareClass('ViewportStack', () => new Stack([]));

/** A stack of viewports over a screen whose size is read live, such as `ctx`. */
export function viewportStack(screen: Size): ViewportStack {
  checkSize('screen', screen);
  return new Stack([new NestedViewport(screen)]);
}
