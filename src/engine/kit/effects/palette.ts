/**
 * Effects that recolour all that the current view holds so far.
 *
 *     paletteSwap(g, [0xe8642c, 0xb8323f], [0x36b0b0, 0x1e6a80]);
 *     paletteLock(g, [0x0f380f, 0x306230, 0x8bac0f, 0x9bbc0f]);
 */
import { check, checkFinite, checkList, checkWhole } from '../../base/checks';
import type { Draw } from '../../draw/draw';
import { effect } from '../../draw/shader/effect';
import { DITHER } from './dither';

const MAX_COLORS = 64;

const SWAP = effect({
  name: 'palette-swap',
  stage: 'filter',
  uniforms: { from: ['color', MAX_COLORS], to: ['color', MAX_COLORS], count: 'int' },
  fragment: `void main() {
    vec4 was = color = below();
    for (int i = 0; i < count; i++) {
      if (distance(was.rgb, from[i] * was.a) < .9 / 255.) color.rgb = to[i] * was.a;
    }
  }`,
});

// Dithers between the nearest colour and the one that, mixed with it, comes nearest of all.
const LOCK = effect({
  name: 'palette-lock',
  stage: 'filter',
  uniforms: { colors: ['color', MAX_COLORS], count: 'int', strength: 'float' },
  fragment: `${DITHER}
  void main() {
    vec4 was = below();
    vec3 wanted = was.rgb / max(was.a, .001), nearest = colors[0];
    for (int i = 1; i < count; i++) {
      if (distance(wanted, colors[i]) < distance(wanted, nearest)) nearest = colors[i];
    }
    vec3 other = nearest;
    float share = 0., least = distance(wanted, nearest);
    for (int i = 0; i < count; i++) {
      vec3 way = colors[i] - nearest;
      float part = clamp(dot(wanted - nearest, way) / max(dot(way, way), 1e-6), 0., 1.);
      float miss = distance(wanted, nearest + part * way) + .15 * part * length(way);
      if (miss < least) { least = miss; share = part; other = colors[i]; }
    }
    color = vec4(share * strength > dither(worldPosition()) ? other : nearest, 1);
    // On a smooth camera's layers, what is see-through would mix to a colour outside the palette.
    color *= step(dither(worldPosition()), was.a);
  }`,
});

/** Turns each colour of `from` into the one at the same place in `to`. Up to 64. */
export function paletteSwap(g: Draw, from: readonly number[], to: readonly number[]): void {
  checkList('from', from);
  checkList('to', to);
  check(from.length === to.length, 'to', 'as long as "from"', to);
  g.effect(SWAP, { from, to, count: from.length });
}

/** Forces each pixel into a palette of up to 64 colours. `dither` is from 0 (none) to 1. */
export function paletteLock(g: Draw, colors: readonly number[], dither = 1): void {
  checkList('colors', colors);
  checkFinite('dither', dither);
  checkWhole('colors.length', colors.length, 1, MAX_COLORS);
  g.effect(LOCK, { colors, count: colors.length, strength: dither });
}
