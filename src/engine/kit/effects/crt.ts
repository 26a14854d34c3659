/**
 * Scanlines, a phosphor mask and a vignette, at the screen's own resolution. The picture is not
 * bent, so the pointer stays exact.
 *
 *     if (settings.crt) crt(g);
 *
 * Moiré comes from detail that the screen cannot hold. So the scanlines are a pure wave in linear
 * light, and fade as a fractional scale nears 2; the mask repeats in whole screen pixels.
 */
import { checkRange } from '../../base/checks';
import type { Draw } from '../../draw/draw';
import { effect } from '../../draw/shader/effect';

const CRT = effect({
  name: 'crt',
  stage: 'screen',
  blend: 'multiply',
  uniforms: { scanlines: 'float', mask: 'float', vignette: 'float' },
  fragment: `void main() {
    float scale = viewScale().y;
    float held = fract(scale) == 0. ? step(2., scale) : smoothstep(1.9, 2.9, scale) * step(2.15, scale);
    float wave = held * cos(6.2831853 * (fract(worldPosition().y) + .5 / scale));
    vec2 edge = 2. * viewPosition() / viewSize() - 1.;
    vec3 light = 1. - mask * vec3(notEqual(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2)));
    light *= (1. - scanlines * (.5 + .5 * wave)) * (1. - vignette * .5 * dot(edge, edge));
    color = vec4(pow(light, vec3(1. / 2.2)), 1);
  }`,
});

/** How much light each part takes away, from 0 to 1. */
export interface CrtOptions {
  /** 0.6 by default. */
  scanlines?: number;
  /** 0.15 by default. */
  mask?: number;
  /** 0.4 by default. */
  vignette?: number;
}

/** Makes the current view look like a tube. It goes over all else, whenever it is called. */
export function crt(
  g: Draw,
  { scanlines = 0.6, mask = 0.15, vignette = 0.4 }: CrtOptions = {},
): void {
  checkRange('scanlines', scanlines, 0, 1);
  checkRange('mask', mask, 0, 1);
  checkRange('vignette', vignette, 0, 1);
  g.effect(CRT, { scanlines, mask, vignette });
}
