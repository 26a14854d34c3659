/**
 * A frame is what `draw` asked for on one tick, as plain data. `record/` writes it and `gpu/` shows
 * it; neither knows the other. Between ticks the same frame is shown again, with each moving thing
 * `lag` of a tick back along its last step. A frame equal to the last is not shown at all.
 */
import type { AtlasFrame } from '../assets/sprite';
import type { TileLayer } from '../assets/tiles';
import type { Point, Rect, Size } from '../base/geometry';
import { isEqual } from '../base/json';
import { transformOf, type Camera, type Transform } from '../draw/camera';
import type { PixiLayer } from '../draw/draw';
import type { ParticleData } from '../draw/particle-data';
import type { DrawState, Target } from '../draw/shader/draw-state';
import type { Effect } from '../draw/shader/effect';
import type { PaintBlend } from '../draw/shader/pipeline';
import type { FlatUniforms } from '../draw/shader/uniforms';
import { Quads } from './quads';

/** A position, and the step that took it there since the tick before. A jump is no step. */
export interface Moving extends Point {
  step: Point;
}

/** The view that an item is drawn under. */
export interface FrameView {
  clip: Rect;
  camera: (Moving & Required<Camera>) | undefined;
  /** The camera counts as being at its position times `parallax`, plus `offset`. */
  parallax: Point;
  offset: Point;
}

/** Quads that one draw call can show. */
export interface QuadRun {
  start: number;
  count: number;
  /** Of the atlas. There is none if all the quads are plain colours. */
  page: number | undefined;
  hasSolids: boolean;
  blend: PaintBlend;
  /** Where its quads start in the frame's `styles`, if any of them has one. */
  firstStyle: number | undefined;
}

/** One thing to draw. A `revision` or `appearance` changes whenever what it belongs to would look different. */
export type Item = { view: FrameView } & (
  | ({ kind: 'quads' } & QuadRun)
  | {
      kind: 'tiles';
      layer: TileLayer;
      at: Moving;
      time: number;
      revision: number;
      appearance: number;
    }
  | { kind: 'particles'; pool: ParticleData; revision: number; moved: boolean }
  | {
      kind: 'mesh';
      state: DrawState;
      uniforms: FlatUniforms;
      at: Moving;
      start: number;
      count: number | undefined;
      revision: number;
    }
  | { kind: 'effect'; state: Effect; uniforms: FlatUniforms }
  | { kind: 'pixi'; layer: PixiLayer; sync: ((container: never) => void) | undefined }
  | { kind: 'clip'; from: Moving; to: Moving; items: Item[] }
  | { kind: 'mask'; shape: Item[]; items: Item[] }
  | { kind: 'pass'; targets: Target[]; clear: number | undefined; items: Item[] }
);

export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>;

/** A line whose ends moved differently, so that it is drawn afresh on each frame. */
export interface StretchedLine {
  from: Moving;
  to: Moving;
  color: number;
  width: number;
  firstQuad: number;
  endQuad: number;
}

export interface Frame extends Size {
  /** Later ones cover earlier ones. */
  items: Item[];
  /** The vertices of every `quads` item. The recorder uses them again two frames later. */
  quads: Quads;
  lines: StretchedLine[];
  /** The `ctx` of each scene that drew. It is the same list for as long as they are the same. */
  scenes: readonly unknown[];
  /** The name of a system cursor, or a picture. */
  cursor: string | { frame: AtlasFrame; tip: Point };
  /** Whether steps were measured, and whether any is more than zero. */
  blending: boolean;
  moves: boolean;
}

/** Where the frames that are painted on surfaces go. A surface is a page, as those of the atlas are, but numbered below zero. */
export interface Pages {
  paintPage(page: number, frame: Frame): void;
  freePage(page: number): void;
}

/** A step of more pixels than this, that also differs from the last by more, is a jump. */
const JUMP = 8;

/** Whether a step is to be blended: it is small, or like the one before it. A pixel is `unit` long. */
export function isSteady(x: number, y: number, lastX: number, lastY: number, unit = 1): boolean {
  const jump = JUMP * unit;
  if (Math.abs(x) <= jump && Math.abs(y) <= jump) return true;
  return Math.abs(x - lastX) <= jump && Math.abs(y - lastY) <= jump;
}

/** A whole-pixel position as it was `lag` ticks ago. The quad shader rounds the same way. */
export function positionAt({ x, y, step }: Moving, lag: number): Point {
  return { x: x + Math.round(-step.x * lag), y: y + Math.round(-step.y * lag) };
}

/** A view's transform `lag` ticks ago. With `screenScale` it keeps its fraction, in steps of a screen pixel. */
export function transformAt(view: FrameView, lag: number, screenScale?: Point): Transform {
  const { clip, camera, parallax, offset } = view;
  if (!camera) return transformOf(clip, undefined);
  const { zoom } = camera;
  const along = (axis: 'x' | 'y'): number => {
    const step = camera.step[axis];
    // A camera that moves by whole pixels is following something that does, so it is rounded as that is.
    const isWhole = Math.abs(step - Math.round(step)) < 0.01;
    const back = isWhole ? Math.round(-Math.round(step) * lag) : -step * lag;
    const at = (camera[axis] + back) * parallax[axis] + offset[axis];
    return screenScale ? Math.round(at * zoom * screenScale[axis]) / screenScale[axis] / zoom : at;
  };
  return transformOf(clip, {
    x: along('x'),
    y: along('y'),
    zoom,
    smooth: screenScale !== undefined,
  });
}

/** The items of one kind, those within others too. */
export function itemsOf<Kind extends Item['kind']>(
  items: readonly Item[],
  kind: Kind,
): ItemOf<Kind>[] {
  const found: Item[] = [];
  for (const item of items) {
    if (item.kind === kind) found.push(item);
    if (item.kind === 'mask') found.push(...itemsOf(item.shape, kind));
    if ('items' in item) found.push(...itemsOf(item.items, kind));
  }
  return found as ItemOf<Kind>[];
}

const isSamePoint = (a: Point | undefined, b: Point | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y;

function isSameView({ camera, clip, parallax, offset }: FrameView, other: FrameView): boolean {
  return (
    isSamePoint(camera, other.camera) &&
    camera?.zoom === other.camera?.zoom &&
    camera?.smooth === other.camera?.smooth &&
    isSamePoint(parallax, other.parallax) &&
    isSamePoint(offset, other.offset) &&
    isSamePoint(clip, other.clip) &&
    clip.width === other.clip.width &&
    clip.height === other.clip.height
  );
}

/** How deep to compare a field. Any other is a number or the game's own object, which goes by identity. */
const DEPTHS: Record<string, number> = { at: 2, from: 2, to: 2, uniforms: 2, targets: 1 };

function isSameItem(a: Item, b: Item): boolean {
  // What Pixi objects do cannot be seen from here.
  if (a.kind !== b.kind || a.kind === 'pixi' || !isSameView(a.view, b.view)) return false;
  if ('items' in a && !isSameList(a.items, (b as typeof a).items)) return false;
  if ('shape' in a && !isSameList(a.shape, (b as typeof a).shape)) return false;
  for (const key in a) {
    // Time matters only through `appearance`.
    if (key === 'view' || key === 'items' || key === 'shape' || key === 'time') continue;
    const mine = a[key as keyof Item];
    const other = b[key as keyof Item];
    if (mine !== other && !isEqual(mine, other, DEPTHS[key] ?? 0)) return false;
  }
  return true;
}

function isSameList(a: Item[], b: Item[]): boolean {
  return a.length === b.length && a.every((item, at) => isSameItem(item, b[at]));
}

/** Whether two frames give the same picture. */
export function isSameFrame(a: Frame, b: Frame): boolean {
  return a.scenes === b.scenes && a.quads.equals(b.quads) && isSameList(a.items, b.items);
}
