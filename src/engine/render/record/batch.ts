/**
 * The frame being recorded. It gathers quads into runs that share an atlas page and a paint mode,
 * which the GPU draws at one go. It reorders them for `g.sorted`, and notes each thing, to blend it
 * between ticks.
 */
import type { AtlasFrame, Sprite } from '../../assets/sprite';
import { checkOneOf, checkPoint } from '../../base/checks';
import type { Point, Rect, Size } from '../../base/geometry';
import type { ParticleData } from '../../draw/particle-data';
import { PAINT_BLENDS, type PaintBlend } from '../../draw/shader/pipeline';
import type { Surface } from '../../draw/draw';
import type { FrameView, Item, ItemOf, Moving } from '../frame';
import { Quads } from '../quads';
import type { Style } from '../styles';
import { Motion, THING_KINDS } from './motion';
import type { Span } from './stretching';
import { splitByStyle, type StyledQuad } from './styled-runs';

/** Quads of one run and one depth, within `g.sorted`. */
interface Piece {
  /** Its place in the order of the calls. */
  call: number;
  depth: number;
  firstQuad: number;
  endQuad: number;
  firstThing: number;
  endThing: number;
  page: number | undefined;
  blend: PaintBlend;
  style: Style | undefined;
}

/** Kept from one sort to the next. Things seldom change places, and a list that is nearly in order sorts quickly. */
export interface SortingRoom {
  spare: Quads;
  pieces: Piece[];
  order: Piece[];
}

/** Two pieces at minus infinity differ by NaN, which must count as a tie. */
const byDepth = (a: Piece, b: Piece): number => a.depth - b.depth || a.call - b.call;

/** A view with no camera. */
export function plainView(clip: Rect): FrameView {
  return { clip, camera: undefined, parallax: { x: 1, y: 1 }, offset: { x: 0, y: 0 } };
}

/** `outer` with its camera moving `factor` as far. The two line up when the camera is at `origin`. */
export function parallaxView(
  outer: FrameView,
  factor: Point,
  origin: Point = { x: 0, y: 0 },
): FrameView {
  if (!outer.camera || (factor.x === 1 && factor.y === 1)) return outer;
  const { parallax, offset } = outer;
  return {
    ...outer,
    parallax: { x: parallax.x * factor.x, y: parallax.y * factor.y },
    offset: {
      x: offset.x * factor.x + origin.x * (1 - factor.x),
      y: offset.y * factor.y + origin.y * (1 - factor.y),
    },
  };
}

export class Batch {
  /** The list being added to: the frame's, or that of a pass, a clip or a mask. */
  items: Item[] = [];
  view: FrameView;
  /** Within `g.sorted`: its pieces, how many are in use, and the depth of the quads that follow. */
  pieces: Piece[] | undefined;
  private pieceCount = 0;
  depth = 0;
  lastSprite: { key: string | Surface; sprite: Sprite; frame: AtlasFrame } | undefined;
  readonly spans: Span[] = [];
  /** The pools drawn, and how many updates each had had. */
  readonly pools: { pool: ParticleData; ticks: number }[] = [];
  private run: ItemOf<'quads'> | undefined;
  private styled: StyledQuad[] = [];
  /** The positions that await their step, each with the index of its thing. */
  private readonly moving: { position: Moving; index: number }[] = [];
  /** From which thing on each view applies. */
  private readonly views: { from: number; view: FrameView }[] = [];

  /** With `blending` off, nothing is noted in `motion`. */
  constructor(
    size: Size,
    readonly quads: Quads,
    readonly motion: Motion,
    readonly blending: boolean,
  ) {
    this.view = plainView({ x: 0, y: 0, width: size.width, height: size.height });
  }

  /** Call before adding quads. Plain colours have no page, and join any run. A `style` is of the next quad alone. */
  use(page: number | undefined, blend: PaintBlend = 'normal', style?: Style): void {
    const { run } = this;
    if (run && run.page === page && run.blend === blend && !style) return;
    this.change(page, blend, style);
  }

  private change(page: number | undefined, blend: PaintBlend, style: Style | undefined): void {
    checkOneOf('blend', blend, PAINT_BLENDS);
    if (this.pieces) this.addPiece(this.pieces, page, blend, style);
    else this.joinRun(page, blend, style);
  }

  /** Notes the quads from `first` on as one thing. `object` is what the game gave as its position. */
  track(object: object, kind: number, x: number, y: number, first: number): void {
    if (this.blending) this.motion.add(object, kind, x, y, first, this.quads.count);
  }

  /** Call before `track`, for a thing whose far end can move otherwise than its position. */
  trackSpan(span: Span): void {
    if (this.blending) this.spans[this.motion.count] = span;
  }

  /** Notes a position that has no quads. `finish` fills in its step. */
  trackPosition(position: Moving, object: object, kind: number): void {
    if (!this.blending) return;
    this.moving.push({ position, index: this.motion.count });
    this.track(object, kind, position.x, position.y, this.quads.count);
  }

  /** The whole-pixel position of an item that the game may have given an `at`. */
  place(at: Point | undefined): Moving {
    if (at !== undefined) checkPoint('at', at);
    const position = { x: Math.round(at?.x ?? 0), y: Math.round(at?.y ?? 0), step: { x: 0, y: 0 } };
    if (at) this.trackPosition(position, at, THING_KINDS.placed);
    return position;
  }

  /** Adds anything but the batch's own quads. */
  add(item: Item): void {
    this.endRun();
    this.items.push(item);
  }

  /** Calls `draw`, and returns the items that it adds, in place of keeping them. */
  gather(draw: () => void): Item[] {
    const { items: outer } = this;
    const items: Item[] = [];
    this.endRun();
    this.items = items;
    draw();
    this.endRun();
    this.items = outer;
    return items;
  }

  /** Calls `draw` under another view. */
  under(view: FrameView, draw: () => void): void {
    const outer = this.view;
    if (view === outer) return draw();
    this.enter(view);
    draw();
    this.enter(outer);
  }

  /** Calls `draw`, and orders the quads that it adds by their depth. */
  sort(draw: () => void, room: SortingRoom): void {
    const { quads, motion } = this;
    const { spare, pieces } = room;
    const first = quads.count;
    this.endRun();
    this.pieces = pieces;
    this.pieceCount = 0;
    this.depth = -Infinity;
    draw();
    this.endPiece(pieces);
    this.pieces = undefined;

    spare.count = 0;
    spare.append(quads, first, quads.count);
    quads.count = first;
    if (room.order.length !== this.pieceCount) room.order = pieces.slice(0, this.pieceCount);
    for (const piece of room.order.sort(byDepth)) {
      this.joinRun(piece.page, piece.blend, piece.style);
      motion.shiftQuads(piece.firstThing, piece.endThing, quads.count - piece.firstQuad);
      quads.append(spare, piece.firstQuad - first, piece.endQuad - first);
    }
  }

  /** The index of the thing that is the camera over this one, unless that is in parallax. */
  cameraOf(index: number): number | undefined {
    const view = this.views.findLast(({ from }) => from <= index)?.view;
    if (view?.parallax.x !== 1 || view.parallax.y !== 1) return undefined;
    return this.moving.find(({ position }) => position === view.camera)?.index;
  }

  /** Call when all is drawn. */
  finish(): void {
    this.endRun();
    this.quads.finish();
    if (this.blending) this.motion.finish();
    for (const { position, index } of this.moving) position.step = this.motion.stepOf(index);
  }

  private enter(view: FrameView): void {
    this.endRun();
    this.view = view;
    if (this.blending) this.views.push({ from: this.motion.count, view });
  }

  private endRun(): void {
    if (this.pieces) throw new Error('Only sprites, shapes and text can be drawn in g.sorted.');
    const { run, styled, quads } = this;
    if (run) run.count = quads.count - run.start;
    this.run = undefined;
    if (!run || styled.length === 0) return;
    this.items.pop();
    for (const part of splitByStyle(run, styled, quads)) this.items.push(part);
    this.styled = [];
  }

  private joinRun(page: number | undefined, blend: PaintBlend, style: Style | undefined): void {
    const { run, view, quads } = this;
    const isSolid = page === undefined;
    if (run?.blend === blend && (isSolid || page === (run.page ?? page))) {
      run.hasSolids ||= isSolid;
      run.page ??= page;
    } else {
      const next: ItemOf<'quads'> = {
        kind: 'quads',
        view,
        start: quads.count,
        count: 0,
        page,
        hasSolids: isSolid,
        blend,
        firstStyle: undefined,
      };
      this.add(next);
      this.run = next;
    }
    if (style) this.styled.push({ quad: quads.count, style });
  }

  private addPiece(
    pieces: Piece[],
    page: number | undefined,
    blend: PaintBlend,
    style: Style | undefined,
  ): void {
    const call = this.pieceCount;
    this.endPiece(pieces);
    this.pieceCount++;
    pieces[call] ??= {
      call,
      depth: 0,
      firstQuad: 0,
      endQuad: 0,
      firstThing: 0,
      endThing: 0,
      page,
      blend,
      style,
    };
    const piece = pieces[call];
    piece.depth = this.depth;
    piece.firstQuad = this.quads.count;
    piece.firstThing = this.motion.count;
    piece.page = page;
    piece.blend = blend;
    piece.style = style;
  }

  private endPiece(pieces: Piece[]): void {
    if (this.pieceCount === 0) return;
    const piece = pieces[this.pieceCount - 1];
    piece.endQuad = this.quads.count;
    piece.endThing = this.motion.count;
  }
}
