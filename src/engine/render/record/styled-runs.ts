/** Cuts a run of quads into those that need the shader for styles, and those that can have the quicker one. */
import type { ItemOf } from '../frame';
import type { Quads } from '../quads';
import { TEXELS_PER_QUAD, type Style } from '../styles';

export interface StyledQuad {
  quad: number;
  style: Style;
}

/** Plain quads between two styled ones go along with them, up to this many pixels. Each counts as at least `LEAST_AREA`. */
const MAX_PLAIN_AREA = 65_536;
const LEAST_AREA = 256;

function isCheap(quads: Quads, first: number, end: number): boolean {
  let area = 0;
  for (let quad = first; quad < end && area <= MAX_PLAIN_AREA; quad++) {
    area += Math.max(LEAST_AREA, quads.areaOf(quad));
  }
  return area <= MAX_PLAIN_AREA;
}

/** `styled` are in the order of the quads. */
export function splitByStyle(
  run: ItemOf<'quads'>,
  styled: StyledQuad[],
  quads: Quads,
): ItemOf<'quads'>[] {
  const groups: StyledQuad[][] = [];
  let end = run.start;
  for (const one of styled) {
    if (groups.length === 0 || !isCheap(quads, end, one.quad)) groups.push([]);
    groups.at(-1)!.push(one);
    end = one.quad + 1;
  }

  const parts: ItemOf<'quads'>[] = [];
  end = run.start;
  for (const group of groups) {
    const start = group[0].quad;
    const count = group.at(-1)!.quad + 1 - start;
    const firstStyle = quads.styles.addQuads(count);
    for (const { quad, style } of group) {
      quads.styles.set(firstStyle + TEXELS_PER_QUAD * (quad - start), style);
    }
    parts.push({ ...run, start: end, count: start - end }, { ...run, start, count, firstStyle });
    end = start + count;
  }
  parts.push({ ...run, start: end, count: run.start + run.count - end });
  return parts.filter(({ count }) => count > 0);
}
