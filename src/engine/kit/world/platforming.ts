/**
 * What a platform hero does besides running and jumping. Each goes just before its `move`.
 *
 *     if (input.down('down') && input.pressed('jump')) dropThrough(hero, solids);
 *     if (hero.vy < 0) roundCorner(hero, hero.vx, hero.vy, solids);
 */
import { forEachCell, tileOf, type TileLayer } from '../../assets/tiles';
import { checkBox, checkRange, checkWhole } from '../../base/checks';
import { overlaps, type Point, type Rect } from '../../base/geometry';
import { move, type Body } from './collision';
import { reachOf } from './tile-shapes';
import { checkCollides, checkSolids, kindAt, layersOf, Pieces, type Solids } from './solids';
import { surround } from './surroundings';

/** In pixels. */
const MAX_NUDGE = 64;

/** Lets a body fall through the one-way platform that it stands on. Returns whether it stood on only such. */
export function dropThrough(body: Rect, solids: Solids): boolean {
  checkBox('body', body);
  checkSolids(solids);
  const around = surround(body, solids);
  const canDrop = around.touches('y', 1) && !around.touches('y', 1, ({ oneWay }) => !oneWay);
  if (canDrop) body.y++;
  return canDrop;
}

/** Whether a body's front is at a drop, when it walks left (`way` below 0) or right. */
export function isAtLedge(body: Rect, way: number, solids: Solids): boolean {
  checkBox('body', body);
  checkRange('way', way);
  checkSolids(solids);
  // A copy walks on by its width, so that a slope counts as ground and a wall as no drop.
  const { x, y, width, height } = body;
  const ahead = { x, y, width, height };
  const others = { ...solids, boxes: solids.boxes?.filter((box) => box !== body) };
  const contact = move(ahead, Math.sign(way) * Math.ceil(width), 0.1, others);
  return contact.y === 0;
}

/** Whether a box overlaps this tile anywhere in a layer. */
export function touchesTile(box: Rect, layer: TileLayer, tile: number): boolean {
  checkRange('tile', tile, 0);
  return touchedTiles(box, layer).some((cell) => cell.tile === tile);
}

/** The x of the middle of a ladder that the middle of a body is on, from its head to `below` its feet. */
function ladderAt(body: Rect, solids: Solids, below: number): number | undefined {
  const middle = {
    x: body.x + body.width / 2 - 0.5,
    y: body.y,
    width: 1,
    height: body.height + below,
  };
  for (const layer of solids.kindOf ? layersOf(solids) : []) {
    const cells = touchedTiles(middle, { ...layer, shapes: undefined });
    const cell = cells.find(({ x, y }) => kindAt(solids, layer, x, y) === 'ladder');
    if (cell) return layer.x + (cell.x + 0.5) * layer.tileWidth;
  }
}

/**
 * Takes hold of a ladder if `dy` is not 0, and moves along it by that. Returns whether the body
 * is holding on, and so needs no gravity. Set `body.climbing` to false to let go.
 */
export function climb(body: Body & { climbing?: boolean }, dy: number, solids: Solids): boolean {
  checkBox('body', body);
  checkRange('dy', dy, -MAX_NUDGE, MAX_NUDGE);
  checkSolids(solids);
  body.climbing ??= false;
  if (dy === 0 && !body.climbing) return false;
  const isOnLadder = (): boolean => ladderAt(body, solids, 0) !== undefined;
  const ladder = ladderAt(body, solids, dy > 0 ? 1 : 0);
  // Towards its middle, so that the body fits a shaft.
  if (dy && ladder !== undefined) {
    surround(body, solids).slide('x', Math.sign(Math.trunc(ladder - body.x - body.width / 2)));
  }
  const goesOn = ladderAt({ ...body, y: body.y + body.height, height: 0 }, solids, 1) !== undefined;
  if (dy > 0 && goesOn) dropThrough(body, solids);
  body.climbing = (body.climbing || dy !== 0) && isOnLadder();
  if (!body.climbing) return false;
  const isDown = move(body, 0, dy, solids).y > 0;
  const isUp = dy < 0 && !isOnLadder();
  // Back down onto its top, from the last step's overshoot.
  if (isUp) move(body, 0, Math.ceil(-dy), solids);
  body.climbing = !isUp && !(isDown && !dropThrough({ ...body }, solids));
  return body.climbing;
}

/**
 * If a move would clip a corner by at most `most` pixels, shifts the body aside so that it passes.
 * That is sideways and never against `dx`; or if `dy` is 0, up or down. Returns whether it did.
 */
export function roundCorner(body: Rect, dx: number, dy: number, solids: Solids, most = 4): boolean {
  checkBox('body', body);
  checkRange('dx', dx);
  checkRange('dy', dy);
  checkSolids(solids);
  checkWhole('most', most, 0, MAX_NUDGE);
  const [along, aside] = dy === 0 ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const speed = dy || dx;
  // A pixel further than it moves, as `move` also stops at what it comes to lean on.
  const pixels = Math.sign(speed) * Math.min(MAX_NUDGE, Math.ceil(Math.abs(speed)) + 1);
  function isClear(shift: number): boolean {
    const { x, y, width, height } = body;
    const boxes = solids.boxes?.filter((box) => box !== body);
    const around = surround({ x, y, width, height }, { ...solids, boxes });
    return !around.slide(aside, shift) && !around.slide(along, pixels);
  }
  if (isClear(0)) return false;
  for (let shift = 1; shift <= most; shift++) {
    const ways = [shift, -shift].filter((one) => (dy === 0 || one * dx >= 0) && isClear(one));
    // With a way on each side, neither is the player's.
    if (ways.length === 1) body[aside] += ways[0];
    if (ways.length > 0) return ways.length === 1;
  }
  return false;
}

/** The cells of a layer that a box overlaps, each with its tile. A tile with shapes counts only where they are. */
export function touchedTiles(box: Rect, layer: TileLayer): (Point & { tile: number })[] {
  checkBox('box', box);
  checkCollides('layer', layer, true);
  const touched: (Point & { tile: number })[] = [];
  const reach = reachOf(layer);
  const cells = {
    left: Math.floor((box.x - layer.x) / layer.tileWidth) - reach,
    top: Math.floor((box.y - layer.y) / layer.tileHeight) - reach,
    right: Math.ceil((box.x + box.width - layer.x) / layer.tileWidth) + reach,
    bottom: Math.ceil((box.y + box.height - layer.y) / layer.tileHeight) + reach,
  };
  forEachCell(layer, cells, (cell, x, y) => {
    const pieces = new Pieces();
    pieces.addCell({}, layer, cell, x, y);
    if (pieces.all.some((piece) => overlaps(piece, box))) {
      touched.push({ x, y, tile: tileOf(cell) });
    }
  });
  return touched.sort((a, b) => a.y - b.y || a.x - b.x);
}
