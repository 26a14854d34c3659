import { fillSprite, type Context, type Draw, type SpriteKey } from '../engine';

/** `scroll` is the camera's x. The farther a layer is, the less of that it moves. */
export function drawBackdrop(ctx: Context, g: Draw, scroll: number, indoors = false): void {
  const screen = { x: 0, y: 0, width: ctx.width, height: ctx.height };
  const layer = (key: SpriteKey, x: number): void =>
    fillSprite(ctx, g, key, screen, { offset: { x: -x, y: 0 } });

  if (indoors) return layer('backdrop/cave', scroll * 0.3);
  layer('backdrop/sky', 0);
  layer('backdrop/clouds', scroll * 0.05 + ctx.tick * 0.04);
  layer('backdrop/sea', scroll * 0.1);
  layer('backdrop/cliffs', scroll * 0.3);
}
