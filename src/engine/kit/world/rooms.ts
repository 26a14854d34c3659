/**
 * Walking from one map of a world into the next.
 *
 *     const next = roomBeyond(ctx.assets.rooms('world'), key, hero);
 *     if (next) ctx.go('play', { key: next.key, hero: { ...hero, x: next.x, y: next.y } });
 */
import type { Room } from '../../assets/map';
import { checkList, checkPoint, checkSize } from '../../base/checks';
import { unknownName } from '../../base/errors';
import { contains, type Point, type Size } from '../../base/geometry';

/**
 * The room that a point, or the middle of a box, has gone into from the room `key`, with its `x`
 * and `y` in that room's pixels. Nothing while it is in its own room, or in none.
 */
export function roomBeyond<Key extends string>(
  rooms: readonly Room<Key>[],
  key: NoInfer<Key>,
  at: Point & Partial<Size>,
): (Point & { key: Key }) | undefined {
  checkList('rooms', rooms);
  checkPoint('at', at);
  checkSize('at', { width: at.width ?? 0, height: at.height ?? 0 });
  const here = rooms.find((room) => room.key === key);
  if (!here) {
    throw unknownName(
      'room',
      key,
      rooms.map((room) => room.key),
      'It is not in this world.',
    );
  }
  const x = at.x + here.origin.x;
  const y = at.y + here.origin.y;
  const middle = { x: x + (at.width ?? 0) / 2, y: y + (at.height ?? 0) / 2 };
  if (contains(here, middle)) return;
  const next = rooms.find(
    (room) => room.world === here.world && room.depth === here.depth && contains(room, middle),
  );
  return next && { key: next.key, x: x - next.origin.x, y: y - next.origin.y };
}
