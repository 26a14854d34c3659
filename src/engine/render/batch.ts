/**
 * Writes into a display list: gathers quads into runs that share a page and a blend, so that each
 * run is one draw call, and reorders them for `g.sorted`.
 */
import { checkOneOf, checkPoint } from '../base/checks';
import type { Point } from '../base/geometry';
import type { Blend } from '../core/pipeline';
import { ANY_PAGE, DisplayList, NO_FLASH, Place, type Command } from './display-list';
import type { Span } from './motion';
import { Quads } from './quads';

export const PAINT_BLENDS = ['normal', 'add', 'multiply'];
const COMMAND_KIND = (1 << 28) + 1;

/** Quads of one run and one depth, within `g.sorted`. */
interface Piece {
  depth: number;
  firstQuad: number;
  endQuad: number;
  firstThing: number;
  endThing: number;
  page: number;
  blend: Blend;
  flash: number;
}

export class Batch {
  list = new DisplayList();
  place = new Place();
  /** Counts the lists begun. */
  drawings = 0;
  sorting = false;
  /** Of the quads that follow, within `g.sorted`. */
  depth = 0;
  private run: Command | undefined;
  private readonly pieces: Piece[] = [];
  private readonly spare: Piece[] = [];
  private pieceCount = 0;
  private readonly unsorted = new Quads();

  begin(list: DisplayList, root: Place): void {
    this.drawings++;
    this.list = list;
    this.place = list.addPlace(root);
    this.run = undefined;
    this.sorting = false;
  }

  /** Call before adding quads. Solid ones, with ANY_PAGE, join any run. */
  use(page: number, blend: Blend = 'normal', flash = NO_FLASH): void {
    const { run } = this;
    if (run && run.page === page && run.blend === blend && run.color === flash) return;
    checkOneOf('blend', blend, PAINT_BLENDS);
    if (this.sorting) this.addPiece(page, blend, flash);
    else this.joinRun(page, blend, flash, this.list.quads.count);
  }

  /** Notes the quads from `first` on as one thing, for blending. Returns its index, or -1. */
  track(object: object, kind: number, x: number, y: number, first: number): number {
    const { list } = this;
    return list.blending ? list.motion.add(object, kind, x, y, first, list.quads.count) : -1;
  }

  /** Call before `track`, for a thing whose far end can move otherwise than its position. */
  trackSpan(kind: Span['kind'], x: number, y: number, color = 0): void {
    if (this.list.blending) this.list.motion.addSpan({ kind, x, y, color });
  }

  /** Adds anything but the batch's own quads. */
  command(kind: Command['kind'], subject: Command['subject']): Command {
    this.endRun();
    return this.list.addCommand(kind, this.place, subject);
  }

  /** Puts a command's (0, 0) at a point of the world, whose motion is blended. */
  position(command: Command, at: Point | undefined): void {
    if (at === undefined) return;
    checkPoint('at', at);
    command.x = Math.round(at.x);
    command.y = Math.round(at.y);
    command.motion = this.track(at, COMMAND_KIND, command.x, command.y, this.list.quads.count);
  }

  /** Draws under this place from now on. */
  enter(place: Place): void {
    this.endRun();
    this.place = place;
    const followsCamera = place.factorX === 1 && place.factorY === 1;
    this.list.motion.enter(followsCamera ? place.cameraMotion : -1);
  }

  /** `outer` with its camera moving x and y as far, lined up when the camera is at the origin. */
  parallax(outer: Place, x: number, y: number, originX: number, originY: number): Place {
    if (!outer.hasCamera || (x === 1 && y === 1)) return outer;
    const place = this.list.addPlace(outer);
    place.factorX *= x;
    place.factorY *= y;
    place.biasX = place.biasX * x + originX * (1 - x);
    place.biasY = place.biasY * y + originY * (1 - y);
    return place;
  }

  /** Call at the end of the list. */
  endRun(): void {
    if (this.sorting) throw new Error('Only sprites, shapes and text can be drawn in g.sorted.');
    if (this.run) this.run.count = this.list.quads.count - this.run.start;
    this.run = undefined;
  }

  beginSorting(): void {
    this.endRun();
    this.sorting = true;
    this.pieceCount = 0;
    this.depth = -Infinity;
  }

  endSorting(): void {
    const { pieces, pieceCount } = this;
    const { quads, motion } = this.list;
    this.endPiece();
    this.sorting = false;
    if (pieceCount === 0) return;
    const first = pieces[0].firstQuad;
    const { unsorted } = this;
    unsorted.count = 0;
    unsorted.append(quads, first, quads.count);
    quads.count = first;
    sortByDepth(pieces, this.spare, 0, pieceCount);
    for (let index = 0; index < pieceCount; index++) {
      const piece = pieces[index];
      this.joinRun(piece.page, piece.blend, piece.flash, quads.count);
      motion.shiftQuads(piece.firstThing, piece.endThing, quads.count - piece.firstQuad);
      quads.append(unsorted, piece.firstQuad - first, piece.endQuad - first);
    }
  }

  private joinRun(page: number, blend: Blend, flash: number, start: number): void {
    let { run } = this;
    if (run?.blend === blend && run.color === flash) {
      run.hasSolids ||= page === ANY_PAGE;
      if (run.page === ANY_PAGE) run.page = page;
      if (page === ANY_PAGE || page === run.page) return;
    }
    if (run) run.count = start - run.start;
    run = this.run = this.list.addCommand('quads', this.place, null);
    run.start = start;
    run.page = page;
    run.hasSolids = page === ANY_PAGE;
    run.blend = blend;
    run.color = flash;
  }

  private addPiece(page: number, blend: Blend, flash: number): void {
    this.endPiece();
    const piece = (this.pieces[this.pieceCount++] ??= {} as Piece);
    piece.depth = this.depth;
    piece.firstQuad = this.list.quads.count;
    piece.firstThing = this.list.motion.count;
    piece.page = page;
    piece.blend = blend;
    piece.flash = flash;
  }

  private endPiece(): void {
    if (this.pieceCount === 0) return;
    const piece = this.pieces[this.pieceCount - 1];
    piece.endQuad = this.list.quads.count;
    piece.endThing = this.list.motion.count;
  }
}

/** A stable merge sort. `Array.sort` would copy the list on every frame. */
function sortByDepth(pieces: Piece[], spare: Piece[], from: number, to: number): void {
  const middle = (from + to) >> 1;
  if (middle === from) return;
  sortByDepth(pieces, spare, from, middle);
  sortByDepth(pieces, spare, middle, to);
  for (let at = from; at < middle; at++) spare[at - from] = pieces[at];
  for (let left = 0, right = middle, at = from; at < right; at++) {
    const takesRight = right < to && pieces[right].depth < spare[left].depth;
    pieces[at] = takesRight ? pieces[right++] : spare[left++];
  }
}
