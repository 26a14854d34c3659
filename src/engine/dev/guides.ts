/** Draws hitboxes and a grid over the picture, under each view's camera, on a canvas of its own. */
import { contains, type Point, type Rect } from '../base/geometry';
import { Runner } from '../browser/runner';
import { addElement } from '../browser/stage';
import { stateOf } from '../core/scene';
import { Simulation } from '../core/simulation';
import { fromWorld, toWorld, type Transform } from '../draw/camera';
import { transformAt, type FrameView, type Item } from '../render/frame';
import { publicContentsOf } from '../replay/checksum';
import { objectsIn, type Contents } from '../base/contents';
import { partsOf, isUpright, type Shape } from '../shapes/shape';
import { isShape } from './things';

const GRID = 16;

/** Every shape in the top scene's state or among the shared objects. */
function shapesIn({ stack, shared }: Simulation): Shape[] {
  const roots = [shared, ...stack.slice(-1).map(({ scene }) => stateOf(scene))];
  // A tile layer has a great many cells, and no shapes.
  const read = (object: object): Contents => publicContentsOf('chunks' in object ? {} : object);
  return [...objectsIn(roots, read)].filter(isShape);
}

interface Seen extends Transform {
  clip: Rect;
}

function viewsIn(items: readonly Item[]): FrameView[] {
  return items.flatMap((item) => ('items' in item ? viewsIn(item.items) : item.view));
}

/** The views with cameras that the last frame drew through; or, if none, the screen. */
function viewsOf({ renderer }: Runner): Seen[] {
  const { items, width, height } = renderer!.frame!;
  const views = [...new Set(viewsIn(items))].filter(
    ({ camera, parallax }) => camera && parallax.x === 1 && parallax.y === 1,
  );
  if (views.length === 0) return [{ x: 0, y: 0, zoom: 1, clip: { x: 0, y: 0, width, height } }];
  return views.map((view) => ({ ...transformAt(view, 0), clip: view.clip }));
}

/** The world point under the pointer, through the last view that holds it. */
export function worldPointer(runner: Runner, pointer: Point): Point {
  const view = viewsOf(runner).findLast(({ clip }) => contains(clip, pointer));
  const { x, y } = view ? toWorld(view, pointer) : pointer;
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** `scale` is the screen pixels to a native one; each line is one of them wide. */
function drawGrid(pen: CanvasRenderingContext2D, { x, y, zoom, clip }: Seen, scale: Point): void {
  const step = GRID * zoom;
  if (step < 4) return;
  pen.fillStyle = '#fff4';
  for (let at = -step; at < Math.max(clip.width, clip.height) + step; at += step) {
    pen.fillRect(clip.x + at + ((x - clip.x) % step), clip.y, 1 / scale.x, clip.height);
    pen.fillRect(clip.x, clip.y + at + ((y - clip.y) % step), clip.width, 1 / scale.y);
  }
}

function outline(pen: CanvasRenderingContext2D, shape: Shape, view: Seen): void {
  if (isUpright(shape)) {
    // On whole pixels, as it is drawn.
    const { x, y } = fromWorld(view, { x: Math.round(shape.x), y: Math.round(shape.y) });
    return pen.strokeRect(x, y, shape.width * view.zoom, shape.height * view.zoom);
  }
  for (const { points, edges, radius } of partsOf(shape)) {
    const angles = edges.map(({ normal }) => Math.atan2(normal.y, normal.x));
    pen.beginPath();
    (edges.length > 0 ? edges.map(({ start }) => start) : [points[0]]).forEach((corner, at) => {
      const { x, y } = fromWorld(view, corner);
      pen.arc(x, y, radius * view.zoom, angles.at(at - 1) ?? 0, angles[at] ?? 2 * Math.PI);
    });
    pen.closePath();
    pen.stroke();
  }
}

export interface Guides {
  /** `found` is the thing that the inspector has found. */
  draw(show: { hitboxes: boolean; grid: boolean; found?: Rect }): void;
  remove(): void;
}

export function createGuides(runner: Runner): Guides {
  const canvas = addElement(
    runner.stage.root,
    'canvas',
    'position:absolute;inset:0;width:100%;height:100%;pointer-events:none',
  );
  const pen = canvas.getContext('2d')!;

  return {
    remove: () => canvas.remove(),
    draw({ hitboxes, grid, found }) {
      canvas.hidden = !hitboxes && !grid && !found;
      if (canvas.hidden) return;
      const { output, picture, scale } = runner.scaler;
      canvas.width = output.width;
      canvas.height = output.height;
      const shapes = hitboxes ? shapesIn(runner.driver.simulation) : [];
      for (const view of viewsOf(runner)) {
        const { clip } = view;
        pen.save();
        pen.setTransform(scale.x, 0, 0, scale.y, picture.x, picture.y);
        pen.beginPath();
        pen.rect(clip.x, clip.y, clip.width, clip.height);
        pen.clip();
        if (grid) drawGrid(pen, view, scale);
        pen.lineWidth = 2 / scale.x;
        for (const shape of found ? [...shapes, found] : shapes) {
          pen.strokeStyle = shape === found ? '#ff0' : '#0f0';
          outline(pen, shape, view);
        }
        pen.restore();
      }
    },
  };
}
