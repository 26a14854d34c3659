/** The picture that shows while the first assets load. It needs none itself. */
import { channelsOf } from '../../base/color';
import type { Size } from '../../base/geometry';
import type { Draw } from '../../draw/draw';

export function drawProgressBar(g: Draw, screen: Size, share: number, background: number): void {
  const [, green] = channelsOf(background);
  const ink = green > 0x99 ? 0x000000 : 0xffffff;
  const cells = 20;
  const x = (screen.width >> 1) - 3 * cells;
  const y = (screen.height >> 1) - 3;
  g.rect({ x: x - 2, y: y - 2, width: 6 * cells + 3, height: 10 }, ink);
  g.rect({ x: x - 1, y: y - 1, width: 6 * cells + 1, height: 8 }, background);
  for (let cell = 0; cell < Math.floor(share * cells); cell++) {
    g.rect({ x: x + 6 * cell, y, width: 5, height: 6 }, ink);
  }
}
