/** Rectangles, lines and circles, as runs of whole pixels: no edge is ever soft. */
import { checkPoint, checkRange, checkRect } from '../base/checks';
import type { Draw } from '../core/draw';
import type { Batch } from './batch';
import { ANY_PAGE } from './display-list';
import { addLine, MAX_STRETCH, padLine } from './line';
import { packColor } from './quads';

/** Longer lines and wider circles are a slip in the game's sums, and would stall the frame. */
const MAX_LENGTH = 65536;

/** How many pixels a row reaches to either side of the centre; -1 beyond the circle. */
function reach(radius: number, row: number): number {
  return row > radius ? -1 : Math.floor(Math.sqrt(radius * (radius + 0.8) - row * row));
}

export function shapePainter(batch: Batch): Pick<Draw, 'rect' | 'line' | 'circle'> {
  return {
    rect(rect, color, options) {
      checkRect('rect', rect);
      const { quads } = batch.list;
      const x = Math.round(rect.x);
      const y = Math.round(rect.y);
      const width = Math.round(rect.width);
      const height = Math.round(rect.height);
      if (width <= 0 || height <= 0) return;
      batch.use(ANY_PAGE, options?.blend);
      quads.solid(x, y, width, height, packColor(color, options?.alpha));
      batch.trackSpan('rect', width, height);
      batch.track(rect, ~color, x, y, quads.count - 1);
    },
    line(from, to, color, options) {
      checkPoint('from', from);
      checkPoint('to', to);
      const { quads } = batch.list;
      const first = quads.count;
      const x = Math.round(from.x);
      const y = Math.round(from.y);
      const paint = packColor(color, options?.alpha);
      batch.use(ANY_PAGE, options?.blend);
      const dx = Math.round(to.x) - x;
      const dy = Math.round(to.y) - y;
      checkRange('length of from-to', Math.max(Math.abs(dx), Math.abs(dy)), 0, MAX_LENGTH);
      addLine(quads, x, y, dx, dy, paint);
      if (batch.list.blending) padLine(quads, quads.count + MAX_STRETCH);
      batch.trackSpan('line', dx, dy, paint);
      batch.track(from, ~color, x, y, first);
    },
    circle(center, exactRadius, color, options) {
      checkPoint('center', center);
      checkRange('radius', exactRadius, -MAX_LENGTH, MAX_LENGTH);
      const { quads } = batch.list;
      const first = quads.count;
      const x = Math.round(center.x);
      const y = Math.round(center.y);
      const radius = Math.round(exactRadius);
      const paint = packColor(color, options?.alpha);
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
