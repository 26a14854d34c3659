/** The whole game, as far as every engine shares it. The map's top layer is its walls. */
import { seededRandom, TILE, tileOf } from './world.js';

/** In tiles, each way. */
export const SIZE = 48;
export const CELLS = Array.from({ length: SIZE }, (_, at) => at);
/** The side of an actor, and the frames of its walk. Each shows for 8 ticks. */
export const ACTOR = 12;
export const FRAMES = [0, 1, 2, 3];
/** Particles of 2x2 pixels, from the middle of the view: born on each tick, their ticks of life, and their speed. */
export const SPARKS = { rate: 10, life: 60, speed: 2 };

const isEdge = (at) => at <= 0 || at >= SIZE - 1;

/** The frame in a cell, or -1. */
export function frameAt(layer, column, row) {
  return layer === 2 && (isEdge(column) || isEdge(row)) ? 4 : tileOf(layer, column, row);
}

/** 500 top-left corners in open cells, with speeds in pixels a tick. They turn back at walls. */
export function actors() {
  const random = seededRandom();
  const open = CELLS.flatMap((row) => CELLS.map((column) => [column, row])).filter(
    (cell) => frameAt(2, ...cell) < 0,
  );
  return Array.from({ length: 500 }, () => {
    const [column, row] = open[Math.floor(random() * open.length)];
    return { x: column * TILE + 2, y: row * TILE + 2, vx: 2 * random() - 1, vy: 2 * random() - 1 };
  });
}

/** It changes six times a second. */
export const hudAt = (tick) => `Score ${Math.floor(tick / 10)}   Lives 3`;

const WALLS = CELLS.map((row) => CELLS.map((column) => frameAt(2, column, row) >= 0));

/** For an engine with no collision of its own. */
export function walk(actor) {
  const isWall = (x, y) => WALLS[Math.floor(y / TILE)][Math.floor(x / TILE)];
  const hits = (x, y) =>
    isWall(x, y) || isWall(x + ACTOR, y) || isWall(x, y + ACTOR) || isWall(x + ACTOR, y + ACTOR);
  if (hits(actor.x + actor.vx, actor.y)) actor.vx *= -1;
  else actor.x += actor.vx;
  if (hits(actor.x, actor.y + actor.vy)) actor.vy *= -1;
  else actor.y += actor.vy;
}
