/**
 * A view is a viewport and a camera. One world can be drawn through several.
 *
 *     const left = ctx.view({ area: { left: -1, bottom: -1, right: 0, top: 1 }, camera });
 *     if (left.contains(pointer)) aim = left.toWorld(pointer); // in update
 *     g.view(left, drawWorld); // in draw
 */
import { checkPoint } from '../base/checks';
import { contains, type Point, type Size } from '../base/geometry';
import { BLANK, declareClass } from '../base/kinds';
import { checkCamera, fromWorld, toWorld, transformOf, type Camera } from './camera';
import { NestedViewport, type Area, type Viewport } from './viewports';

/** What `ctx.view` takes. */
export interface ViewOptions {
  /** The whole of its parent by default. */
  area?: Area;
  /** With none, (0, 0) is the view's top-left corner. */
  camera?: Camera;
  /** The parent: a view, or a viewport from a stack. The screen by default. */
  inside?: Viewport;
}

/** A part of the screen that shows a part of the world. */
export interface View extends Viewport {
  readonly camera: Camera | undefined;
  /** Whether a point in native pixels is in the view. */
  contains(point: Point): boolean;
  /** From native pixels to the world. */
  toWorld(point: Point): Point;
  /** From the world to native pixels. */
  fromWorld(point: Point): Point;
}

class CameraView extends NestedViewport implements View {
  constructor(
    parent: Viewport | Size,
    area: Area | undefined,
    readonly camera: Camera | undefined,
  ) {
    super(parent, area);
  }

  readonly contains = (point: Point): boolean => contains(this.rect, point);
  readonly toWorld = (point: Point): Point => this.convert(point, toWorld);
  readonly fromWorld = (point: Point): Point => this.convert(point, fromWorld);

  private convert(point: Point, direction: typeof toWorld): Point {
    checkPoint('point', point);
    if (this.camera) checkCamera(this.camera);
    return direction(transformOf(this.rect, this.camera), point);
  }
}

declareClass('View', () => new CameraView(BLANK, BLANK, BLANK), { shown: ['camera'] });

export function createView(screen: Size, { area, camera, inside }: ViewOptions = {}): View {
  if (camera) checkCamera(camera);
  return new CameraView(inside ?? screen, area, camera);
}
