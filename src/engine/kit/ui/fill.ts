/** Fills a rectangle with copies of a sprite: a floor, a rope, a background that scrolls. */
import type { SpriteKey } from '../../assets/keys';
import { frameOf } from '../../assets/sprite';
import { checkPoint, checkRange, checkRect } from '../../base/checks';
import type { Point, Rect } from '../../base/geometry';
import type { Context } from '../../core/scene';
import type { Draw, SpriteOptions } from '../../draw/draw';

/** What `fillSprite` takes. */
export interface FillOptions extends Pick<
  SpriteOptions,
  'frame' | 'flipX' | 'flipY' | 'tint' | 'flash' | 'palette' | 'alpha' | 'blend' | 'depth'
> {
  /** Moves the pattern within the rectangle. */
  offset?: Point;
}

const MAX_COPIES = 200_000;

/** Along one side: where each copy goes, and which part of the frame shows there. */
function cut(
  start: number,
  length: number,
  side: number,
  shift: number,
  isFlipped?: boolean,
): number[][] {
  const pieces: number[][] = [];
  let from = ((-Math.round(shift) % side) + side) % side;
  for (let done = 0; done < length; from = 0) {
    const size = Math.min(side - from, length - done);
    pieces.push([start + done, isFlipped ? side - from - size : from, size]);
    done += size;
  }
  return pieces;
}

/** The first copy starts at the rectangle's top-left corner, and the last ones are cut off. */
export function fillSprite(
  ctx: Context,
  g: Draw,
  key: SpriteKey,
  rect: Rect,
  { offset = { x: 0, y: 0 }, ...options }: FillOptions = {},
): void {
  checkRect('rect', rect);
  checkPoint('offset', offset);
  const { fullWidth, fullHeight } = frameOf(ctx.assets.sprite(key), options.frame ?? 0);
  const [left, top, across, down] = [rect.x, rect.y, rect.width, rect.height].map(Math.round);
  if (across <= 0 || down <= 0) return;
  const copies = Math.ceil(across / fullWidth) * Math.ceil(down / fullHeight);
  checkRange('the number of copies in "rect"', copies, 0, MAX_COPIES);
  const columns = cut(left, across, fullWidth, offset.x, options.flipX);
  for (const [y, cropY, height] of cut(top, down, fullHeight, offset.y, options.flipY)) {
    for (const [x, cropX, width] of columns) {
      const crop = { x: cropX, y: cropY, width, height };
      g.sprite(key, { x, y }, { depth: top + down, ...options, crop });
    }
  }
}
