/**
 * Places a box against the screen. Call it in `draw`, so that it follows the native size.
 *
 *     g.sprite('map', anchor(ctx, ctx.assets.sprite('map'), 'top-right', 4));
 */
import { checkOneOf, checkRange, checkSize } from '../../base/checks';
import type { Rect, Size } from '../../base/geometry';

const ANCHORS = [
  'top-left',
  'top',
  'top-right',
  'left',
  'center',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
] as const;

/** A corner, a side or the middle. */
export type Anchor = (typeof ANCHORS)[number];

/** A box of this size, on whole pixels. Centred, one larger than the screen is cropped evenly. */
export function anchor(screen: Size, size: Size, where: Anchor = 'center', margin = 0): Rect {
  checkSize('screen', screen);
  checkSize('size', size);
  checkOneOf('anchor', where, ANCHORS);
  checkRange('margin', margin);
  const { width, height } = size;
  function place(room: number, near: string, far: string): number {
    if (where.includes(near)) return margin;
    return where.includes(far) ? room - margin : Math.floor(room / 2);
  }
  return {
    x: place(screen.width - width, 'left', 'right'),
    y: place(screen.height - height, 'top', 'bottom'),
    width,
    height,
  };
}
