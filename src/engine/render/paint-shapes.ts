/** Rectangles, lines and circles, as runs of whole pixels: no edge is ever soft. */
import type { Draw } from '../core/draw';
import type { Batch } from './batch';
import { ANY_PAGE } from './display-list';
import { packColor, type Quads } from './quads';

/** Longer lines and wider circles are a slip in the game's sums, and would stall the frame. */
const MOST_PIXELS = 65536;

function checkLength(shape: string, pixels: number): void {
  if (pixels <= MOST_PIXELS) return;
  throw new Error(`A ${shape} can be ${MOST_PIXELS} pixels at most, not ${pixels}.`);
}

/** One quad for each step along the shorter axis. */
function addLine(quads: Quads, x: number, y: number, dx: number, dy: number, color: number): void {
  const steep = Math.abs(dy) > Math.abs(dx);
  const long = steep ? dy : dx;
  const short = steep ? dx : dy;
  // Always drawn in one direction, so that swapping its ends gives the same pixels.
  if (long < 0) return addLine(quads, x + dx, y + dy, -dx, -dy, color);
  checkLength('line', long);
  const steps = Math.abs(short);
  for (let step = 0, from = 0; step <= steps; step++) {
    const to = step === steps ? long + 1 : Math.ceil(((step + 0.5) * long) / steps);
    const aside = step * Math.sign(short);
    if (steep) quads.solid(x + aside, y + from, 1, to - from, color);
    else quads.solid(x + from, y + aside, to - from, 1, color);
    from = to;
  }
}

/** How many pixels a row reaches to either side of the centre; -1 beyond the circle. */
function reach(radius: number, row: number): number {
  return row > radius ? -1 : Math.floor(Math.sqrt(radius * (radius + 0.8) - row * row));
}

export function shapePainter(batch: Batch): Pick<Draw, 'rect' | 'line' | 'circle'> {
  return {
    rect(rect, color, options) {
      const { quads } = batch.list;
      const x = Math.round(rect.x);
      const y = Math.round(rect.y);
      const width = Math.round(rect.width);
      const height = Math.round(rect.height);
      if (Number.isNaN(x + y + width + height)) {
        throw new Error(`g.rect needs { x, y, width, height }, not ${JSON.stringify(rect)}.`);
      }
      if (width <= 0 || height <= 0) return;
      batch.use(ANY_PAGE, options?.blend);
      quads.solid(x, y, width, height, packColor(color, options?.alpha));
      batch.track(rect, ~color, x, y, quads.count - 1);
    },
    line(from, to, color, options) {
      const { quads } = batch.list;
      const first = quads.count;
      const x = Math.round(from.x);
      const y = Math.round(from.y);
      const paint = packColor(color, options?.alpha);
      batch.use(ANY_PAGE, options?.blend);
      addLine(quads, x, y, Math.round(to.x) - x, Math.round(to.y) - y, paint);
      batch.track(from, ~color, x, y, first);
    },
    circle(center, exactRadius, color, options) {
      const { quads } = batch.list;
      const first = quads.count;
      const x = Math.round(center.x);
      const y = Math.round(center.y);
      const radius = Math.round(exactRadius);
      const paint = packColor(color, options?.alpha);
      checkLength('radius', radius);
      batch.use(ANY_PAGE, options?.blend);
      for (let row = -radius; row <= radius; row++) {
        const outer = reach(radius, Math.abs(row));
        const inner = options?.hollow ? Math.min(outer, reach(radius, Math.abs(row) + 1) + 1) : 0;
        if (inner === 0) quads.solid(x - outer, y + row, 2 * outer + 1, 1, paint);
        else {
          quads.solid(x - outer, y + row, outer - inner + 1, 1, paint);
          quads.solid(x + inner, y + row, outer - inner + 1, 1, paint);
        }
      }
      batch.track(center, ~color, x, y, first);
    },
  };
}
