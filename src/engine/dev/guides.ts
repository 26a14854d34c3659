/** Draws hitboxes and a grid over the picture, under each view's camera, on a canvas of its own. */
import { addElement } from '../browser/stage';
import { contains, type Point, type Rect } from '../base/geometry';
import type { Place } from '../render/display-list';
import { anchorOf, scrollOf } from '../render/scroll';
import type { DevRunner } from './dev-runner';

const GRID = 16;

/** Every object in the state that has a rectangle. */
function boxesIn(state: unknown): Rect[] {
  const objects = new Set([Object(state)]);
  for (const object of objects) {
    if ('chunks' in object || ArrayBuffer.isView(object)) continue;
    for (const part of Object.values(object)) if (Object(part) === part) objects.add(part);
  }
  return [...objects].filter(({ x, y, width, height }) => Number.isFinite(x + y + width + height));
}

/** The views with cameras that the last frame drew through; or, if none, the screen. */
function viewsOf({ renderer }: DevRunner): (Point & Pick<Place, 'clip' | 'zoom'>)[] {
  const { commands, length, motion, width, height } = renderer!.list;
  const places = new Set(commands.slice(0, length).map(({ place }) => place));
  const views = [...places]
    .filter(({ hasCamera, factorX, factorY }) => hasCamera && factorX === 1 && factorY === 1)
    .map((place) => {
      const [x, y] = [0, 1].map((axis) => anchorOf(place, axis) - scrollOf(place, axis, motion, 0));
      return { x, y, clip: place.clip, zoom: place.zoom };
    });
  return views.length > 0 ? views : [{ x: 0, y: 0, zoom: 1, clip: { x: 0, y: 0, width, height } }];
}

/** The world point under the pointer, through the last view that holds it. */
export function worldPointer(runner: DevRunner, pointer: Point): Point {
  const {
    x = 0,
    y = 0,
    zoom = 1,
  } = viewsOf(runner).findLast(({ clip }) => contains(clip, pointer)) ?? {};
  return { x: Math.floor((pointer.x - x) / zoom), y: Math.floor((pointer.y - y) / zoom) };
}

export function createGuides(
  runner: DevRunner,
): (show: { hitboxes: boolean; grid: boolean }) => void {
  const canvas = addElement(
    runner.stage.root,
    'canvas',
    'position:absolute;inset:0;width:100%;height:100%;pointer-events:none',
  );
  const pen = canvas.getContext('2d')!;

  return ({ hitboxes, grid }) => {
    canvas.hidden = !hitboxes && !grid;
    if (canvas.hidden) return;
    const { screen, picture, scale } = runner.viewport;
    canvas.width = screen.width;
    canvas.height = screen.height;
    const boxes = hitboxes ? boxesIn(runner.timeline.simulation.state) : [];
    for (const { x, y, clip, zoom } of viewsOf(runner)) {
      pen.save();
      pen.setTransform(scale.x, 0, 0, scale.y, picture.x, picture.y);
      pen.beginPath();
      pen.rect(clip.x, clip.y, clip.width, clip.height);
      pen.clip();
      pen.fillStyle = '#fff4';
      for (
        let step = GRID * zoom, at = -step;
        grid && step >= 4 && at < Math.max(clip.width, clip.height) + step;
        at += step
      ) {
        pen.fillRect(clip.x + at + ((x - clip.x) % step), clip.y, 1 / scale.x, clip.height);
        pen.fillRect(clip.x, clip.y + at + ((y - clip.y) % step), clip.width, 1 / scale.y);
      }
      pen.strokeStyle = '#0f0';
      pen.lineWidth = 2 / scale.x;
      for (const box of boxes) {
        pen.strokeRect(
          x + Math.round(box.x) * zoom,
          y + Math.round(box.y) * zoom,
          box.width * zoom,
          box.height * zoom,
        );
      }
      pen.restore();
    }
  };
}
