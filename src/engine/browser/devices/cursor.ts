/** The mouse's cursor. A sprite becomes a CSS cursor, which the system moves, so it never lags. */
import { clamp } from '../../base/geometry';
import type { Frame } from '../../render/frame';

/** In CSS pixels. Browsers ignore a larger cursor. */
const MAX_SIDE = 128;

/** Against tracking, some browsers give noise for what a canvas holds. Others change only the last bit. */
function isReadFaked(): boolean {
  const pen = document.createElement('canvas').getContext('2d')!;
  pen.fillStyle = '#fff';
  pen.fillRect(0, 0, 8, 8);
  return pen.getImageData(0, 0, 8, 8).data.some((byte) => byte < 250);
}

/** `scale` is the picture's, in the screen's own pixels. */
export function cssCursor(
  cursor: Frame['cursor'],
  scale: number,
  page: (id: number) => ImageBitmap,
): string {
  if (typeof cursor === 'string') return cursor;
  if (isReadFaked()) return 'default';
  const { x, y, width, height, left, top, fullWidth, fullHeight } = cursor.frame;
  const largest = Math.floor((MAX_SIDE * devicePixelRatio) / Math.max(fullWidth, fullHeight));
  const zoom = Math.max(1, Math.min(Math.round(scale), largest));
  const canvas = document.createElement('canvas');
  canvas.width = fullWidth * zoom;
  canvas.height = fullHeight * zoom;
  const pen = canvas.getContext('2d')!;
  pen.imageSmoothingEnabled = false;
  pen.scale(zoom, zoom);
  pen.drawImage(page(cursor.frame.page), x, y, width, height, left, top, width, height);
  const along = (tip: number, side: number): number =>
    Math.floor(((clamp(tip, 0, side - 1) + 0.5) * zoom) / devicePixelRatio);
  const tip = `${along(cursor.tip.x, fullWidth)} ${along(cursor.tip.y, fullHeight)}`;
  return `image-set(url(${canvas.toDataURL()}) ${devicePixelRatio}x) ${tip}, auto`;
}
