/**
 * Places a box against the screen. Call it in `draw`, so that it follows the native size.
 *
 *     g.sprite('map', anchor(ctx, ctx.assets.sprite('map'), 'top-right', 4));
 */
import type { Rect, Size } from '../../base/geometry';

/** A corner, a side or the middle. */
export type Anchor = 'center' | 'left' | 'right' | `${'top' | 'bottom'}${'' | '-left' | '-right'}`;

/** A box of this size, on whole pixels. Centred, one larger than the screen is cropped evenly. */
export function anchor(
  screen: Size,
  { width, height }: Size,
  where: Anchor = 'center',
  margin = 0,
): Rect {
  const place = (room: number, near: string, far: string): number =>
    where.includes(near) ? margin : where.includes(far) ? room - margin : Math.floor(room / 2);
  return {
    x: place(screen.width - width, 'left', 'right'),
    y: place(screen.height - height, 'top', 'bottom'),
    width,
    height,
  };
}
