import {
  fillSprite,
  type Context,
  type Draw,
  type Rect,
  type Size,
  type SpriteKey,
} from '../engine';

/** Of the backdrop's pictures. */
const WIDTH = 480;
const HEIGHT = 320;
/** The colours of their top and bottom rows. */
const SKY = 0x5f86c6;
const SEA = 0x27829a;

/** A band across the middle of the screen. A screen that expands may be taller than what it shows. */
export function bandOf({ width, height }: Size): Rect {
  const shown = Math.min(height, HEIGHT);
  return { x: 0, y: (height - shown) >> 1, width, height: shown };
}

/** `scroll` is the camera's x. The farther a layer is, the less of that it moves. */
export function drawBackdrop(
  ctx: Context,
  g: Draw,
  scroll: number,
  area?: Rect,
  indoors = false,
): void {
  const { width } = ctx;
  const band = bandOf(ctx);
  const layer = (key: SpriteKey, x: number, rect = band): void =>
    fillSprite(ctx, g, key, rect, { offset: { x: -x, y: 0 } });

  if (indoors) return layer('backdrop/cave', scroll * 0.3, area);
  const bottom = band.y + band.height;
  const { y, height } = area ?? { y: 0, height: ctx.height };
  g.rect({ x: 0, y: 0, width, height: band.y }, SKY);
  g.rect({ x: 0, y: bottom, width, height: y + height - bottom }, SEA);
  layer('backdrop/sky', 0, { ...band, width: WIDTH });
  // Beyond that its right half repeats, which has no sun.
  for (let x = WIDTH; x < width; x += WIDTH / 2) {
    layer('backdrop/sky', WIDTH / 2, { ...band, x, width: WIDTH / 2 });
  }
  layer('backdrop/clouds', scroll * 0.05 + ctx.tick * 0.04);
  layer('backdrop/sea', scroll * 0.1);
  layer('backdrop/cliffs', scroll * 0.3);
}

/** That band from this height down, for a menu to keep within. */
export function below(y: number, screen: Size): Rect {
  const band = bandOf(screen);
  return { ...band, y: band.y + y, height: band.height - y };
}
