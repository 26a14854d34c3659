/** The solids around one body, and its moves along one axis among them. All else that moves a box is built on this. */
import { overlaps, type Rect } from '../../base/geometry';
import { isList, Pieces, type Piece, type Solids } from './solids';

export type Axis = 'x' | 'y';

/** A long move looks this many pixels ahead at a time; a slanting one, which covers more ground, fewer. */
const HOP = 1024;
const SLANTING_HOP = 32;
/** A move that has had to look again, as on a slope, looks this much further all round. */
const SLACK = 2;

/** From a body's leading side to a box that is in line with it. Below 0 if it is not ahead, or not in line. */
export function gapTo(body: Rect, box: Rect, axis: Axis, way: number): number {
  const right = box.x - body.x - body.width;
  const left = body.x - box.x - box.width;
  const below = box.y - body.y - body.height;
  const above = body.y - box.y - box.height;
  if (axis === 'x') {
    if (below >= 0 || above >= 0) return -1;
    return way > 0 ? right : left;
  }
  if (right >= 0 || left >= 0) return -1;
  return way > 0 ? below : above;
}

/** What the body already overlaps is never in its way, so that it can get out. */
class Surroundings {
  private readonly pieces = new Pieces();
  private body: Rect = { x: 0, y: 0, width: 0, height: 0 };
  private solids: Solids = {};
  /** How far the body's corner can go before there may be other pieces. */
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;

  begin(body: Rect, solids: Solids, dx: number, dy: number): void {
    this.body = body;
    this.solids = solids;
    this.gather(dx, dy, 0);
  }

  /** Makes sure that it has the pieces in the way of a move, or of its first hop. */
  survey(dx: number, dy: number): void {
    if (!this.covers(0, 0) || !this.covers(dx, dy)) this.gather(dx, dy, SLACK);
  }

  /** Whether it has the pieces at the end of a move. */
  covers(dx: number, dy: number): boolean {
    const x = this.body.x + dx;
    const y = this.body.y + dy;
    return x >= this.left && x <= this.right && y >= this.top && y <= this.bottom;
  }

  private gather(dx: number, dy: number, slack: number): void {
    const { body, solids, pieces } = this;
    const { tiles, boxes, shapes } = solids;
    const hop = Math.abs(dx) > SLANTING_HOP && Math.abs(dy) > SLANTING_HOP ? SLANTING_HOP : HOP;
    const left = body.x - slack + (dx < 0 ? Math.max(dx, -hop) : 0);
    const top = body.y - slack + (dy < 0 ? Math.max(dy, -hop) : 0);
    this.left = left;
    this.top = top;
    this.right = body.x + slack + (dx > 0 ? Math.min(dx, hop) : 0);
    this.bottom = body.y + slack + (dy > 0 ? Math.min(dy, hop) : 0);
    const right = this.right + body.width;
    const bottom = this.bottom + body.height;
    pieces.clear();
    if (isList(tiles)) {
      for (const layer of tiles) pieces.addTiles(solids, layer, left, top, right, bottom);
    } else if (tiles) pieces.addTiles(solids, tiles, left, top, right, bottom);
    if (shapes) {
      const area = { x: left, y: top, width: right - left, height: bottom - top };
      for (const shape of shapes) if (shape !== body) pieces.addShape(shape, area);
    }
    if (!boxes) return;
    for (const box of boxes) {
      const { x, y, width, height } = box;
      const isNear = x <= right && y <= bottom && x + width >= left && y + height >= top;
      if (isNear && box !== body) pieces.add(x, y, width, height, Boolean(box.oneWay), false);
    }
  }

  get isEmpty(): boolean {
    return this.pieces.count === 0;
  }

  get hasShapes(): boolean {
    return this.pieces.hasShapes;
  }

  /** Whether something is within a pixel of one side, and in the way. With `test`, something that passes it. */
  touches(axis: Axis, way: number, test?: (piece: Piece) => boolean): boolean {
    const { pieces } = this;
    this.survey(axis === 'x' ? way : 0, axis === 'y' ? way : 0);
    for (let at = 0; at < pieces.count; at++) {
      const piece = pieces.all[at];
      const gap = gapTo(this.body, piece, axis, way);
      if (
        gap >= 0 &&
        gap < 1 &&
        this.isStoppedBy(piece, axis, way, gap) &&
        (!test || test(piece))
      ) {
        return true;
      }
    }
    return false;
  }

  /** Moves by whole pixels. Returns the side on which it was stopped, or 0. */
  slide(axis: Axis, pixels: number): number {
    const { body, pieces } = this;
    const way = Math.sign(pixels);
    for (let left = Math.abs(pixels); left > 0; left -= HOP) {
      const wanted = Math.min(left, HOP);
      this.survey(axis === 'x' ? way * wanted : 0, axis === 'y' ? way * wanted : 0);
      let room = wanted;
      for (let at = 0; at < pieces.count; at++) {
        const piece = pieces.all[at];
        const gap = gapTo(body, piece, axis, way);
        if (gap >= 0 && gap < room && this.isStoppedBy(piece, axis, way, gap)) {
          room = Math.floor(gap);
        }
      }
      if (axis === 'x') body.x += way * room;
      else body.y += way * room;
      if (room < wanted) return way;
    }
    return 0;
  }

  /** As `slide` across, but following the ground by a pixel up or down for each pixel on. */
  walk(pixels: number): number {
    const way = Math.sign(pixels);
    for (let left = Math.abs(pixels); left > 0; left -= HOP) {
      const wanted = Math.min(left, HOP);
      this.survey(way * wanted, 1);
      if (!this.hasShapes) {
        if (this.slide('x', way * wanted)) return way;
      } else for (let step = 0; step < wanted; step++) if (!this.step(way)) return way;
    }
    return 0;
  }

  /** Whether a walking body could go no further. */
  isStuck(way: number): boolean {
    const { body } = this;
    const { x, y } = body;
    if (!this.touches('x', way)) return false;
    const hasStepped = this.hasShapes && this.step(way);
    body.x = x;
    body.y = y;
    return !hasStepped;
  }

  /** Lifts a body whose feet are in a slope, as they are when it comes from another room. */
  riseOutOfSlope(): void {
    const depth = Math.ceil(this.depthIn(false));
    if (depth <= this.body.width && depth < this.body.height) this.slide('y', -depth);
  }

  /** How far above the feet the highest shaped piece is that the body overlaps, or 0. */
  private depthIn(oneWay: boolean): number {
    const { body, pieces } = this;
    let depth = 0;
    for (let at = 0; at < pieces.count; at++) {
      const piece = pieces.all[at];
      const isIn = piece.isShaped && piece.oneWay === oneWay && overlaps(piece, body);
      const above = body.y + body.height - piece.y;
      // A plank at the height of its head is another matter.
      if (isIn && (!oneWay || above <= body.width)) depth = Math.max(depth, above);
    }
    return depth;
  }

  private isStoppedBy(piece: Piece, axis: Axis, way: number, gap: number): boolean {
    if (!piece.oneWay) return true;
    if (axis === 'x' || way < 0) return false;
    // A body that is part of the way through a slope does not catch on its lower steps.
    return !(piece.isShaped && gap <= this.body.width && this.depthIn(true) > 0);
  }

  /** Plain tiles and boxes make no slope among themselves: a ledge of one pixel is still a wall. */
  private step(way: number): boolean {
    const { body, pieces } = this;
    const isShaped = (piece: Piece): boolean => piece.isShaped;
    const wasOnGround = this.touches('y', 1);
    const wasOnShape = this.touches('y', 1, isShaped);
    const isBlocked = this.touches('x', way);
    // Anything shaped, one-way too, that is just ahead of the feet.
    const meetsShape = pieces.all.slice(0, pieces.count).some((piece) => {
      const gap = piece.isShaped ? gapTo(body, piece, 'x', way) : -1;
      return gap >= 0 && gap < 1 && body.y + body.height - piece.y <= 1;
    });
    const rises = isBlocked
      ? meetsShape || wasOnShape
      : meetsShape && wasOnGround && this.depthIn(true) === 0;
    if (rises && !this.touches('y', -1)) {
      body.y--;
      if (!this.slide('x', way)) return true;
      body.y++;
    }
    if (this.slide('x', way)) return false;
    if (!wasOnGround || this.touches('y', 1)) return true;
    body.y++;
    if (!this.touches('y', 1, wasOnShape ? undefined : isShaped)) body.y--;
    return true;
  }
}

const shared = new Surroundings();

export type { Surroundings };

/** The surroundings of a body that is about to move by (dx, dy). They last only until the next call, which reuses them. */
export function surround(body: Rect, solids: Solids, dx = 0, dy = 0): Surroundings {
  shared.begin(body, solids, dx, dy);
  return shared;
}
