/** Cuts out the part of a level's background image that shows. The game then only stretches it. */
import type { Rect } from '../../../src/engine/base/geometry.ts';
import { checkSides, type Bitmap } from '../images/bitmap.ts';
import type { Level } from './format.ts';
import { bake, type Axis } from './resample.ts';

export function cutBackground(level: Level, image: Bitmap): { rect: Rect; bitmap: Bitmap } {
  const whole = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, image.width, image.height] };
  const { topLeftPx, scale, cropRect } = level.__bgPos ?? whole;
  const repeats = level.bgPos === 'Repeat';

  function axisOf(axis: 0 | 1, side: number, imageSide: number, pivot: number): Axis {
    if (repeats) {
      const start = Math.round(pivot * (imageSide - side));
      return {
        shown: side,
        pixels: side,
        from: (at) => (((at + start) % imageSide) + imageSide) % imageSide,
      };
    }
    const cropped = cropRect[axis + 2];
    const shown = Math.round(cropped * scale[axis]);
    const pixels = Math.max(1, Math.min(shown, Math.round(cropped)));
    return {
      shown,
      pixels,
      from: (at) => Math.floor(cropRect[axis] + ((at + 0.5) * cropped) / pixels),
    };
  }
  const across = axisOf(0, level.pxWid, image.width, level.bgPivotX);
  const down = axisOf(1, level.pxHei, image.height, level.bgPivotY);
  checkSides({ width: across.pixels, height: down.pixels });
  const [x, y] = repeats ? [0, 0] : topLeftPx;
  return {
    rect: { x, y, width: across.shown, height: down.shown },
    bitmap: bake(image, { x: 0, y: 0, w: image.width, h: image.height }, across, down),
  };
}
