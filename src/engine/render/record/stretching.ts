/**
 * A thing is blended by the step of its position. If it has changed size too, as a shrinking bar or
 * a rope has, its far end took another step. Each end gets its own here, so a still end is still.
 */
import type { Point } from '../../base/geometry';
import type { StretchedLine } from '../frame';
import { MAX_STRETCH } from '../line';
import { Quads } from '../quads';
import { Motion } from './motion';

/** From a thing's position to its far end: the other corner, or the other end of a line. */
export interface Span extends Point {
  kind: 'rect' | 'sprite' | 'line';
  /** Of a line; the colour is packed. */
  color?: number;
  width?: number;
}

/** `spans` and `before` are by the index of their thing. Returns the lines to draw again on each frame. */
export function stretch(
  motion: Motion,
  quads: Quads,
  spans: Span[],
  before: Span[],
): StretchedLine[] {
  const lines: StretchedLine[] = [];
  // Most things have no span, and `forEach` skips the gaps.
  spans.forEach((span, index) => {
    const earlier = motion.earlierOf(index);
    const was = earlier === undefined ? undefined : before[earlier];
    if (was?.kind !== span.kind || (was.x === span.x && was.y === span.y)) return;
    const near = motion.thing(index);
    const { firstQuad, endQuad, step } = near;
    const growth = { x: span.x - was.x, y: span.y - was.y };
    const far = {
      x: near.x + span.x,
      y: near.y + span.y,
      step: { x: step.x + growth.x, y: step.y + growth.y },
    };

    if (span.kind === 'sprite' || Math.max(Math.abs(growth.x), Math.abs(growth.y)) > MAX_STRETCH) {
      // Art is never stretched, and nor is what has leapt. It moves whole, or not at all.
      quads.setStep(
        firstQuad,
        endQuad,
        far.step.x === 0 ? 0 : step.x,
        far.step.y === 0 ? 0 : step.y,
      );
      return;
    }
    motion.moves = true;
    if (span.kind === 'rect') quads.setStretch(firstQuad, step, far.step);
    else {
      quads.setStep(firstQuad, endQuad, 0, 0);
      lines.push({
        from: near,
        to: far,
        color: span.color!,
        width: span.width!,
        firstQuad,
        endQuad,
      });
    }
  });
  return lines;
}
