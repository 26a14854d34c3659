/**
 * 2D lights. The world is drawn into two targets, colour and normals; each light adds its circle to
 * a third; and the product goes into the frame, in dithered bands.
 *
 *     lit(g, { ambient: 0x303050, lights: [{ x, y, radius: 90, color: 0xffc070 }] }, drawWorld);
 *
 * A sprite's normals come from the file beside it: `hero.normal.png` for `hero.png`.
 */
import { checkColor, checkList, checkPoint, checkRange } from '../../base/checks';
import type { Point } from '../../base/geometry';
import type { Draw } from '../../draw/draw';
import { drawState, target } from '../../draw/shader/draw-state';
import { effect, QUAD } from '../../draw/shader/effect';
import { pipeline } from '../../draw/shader/pipeline';
import { DITHER } from './dither';

/** A point of light in the world. */
export interface Light extends Point {
  radius: number;
  color: number;
}

/** What `lit` takes. */
export interface Lighting {
  /** The light that falls everywhere. White leaves the art as it is. */
  ambient: number;
  lights: readonly Light[];
  /** How many steps of brightness there are, with a dither between them; 6 by default. */
  bands?: number;
}

const COLORS = target();
const NORMALS = target();
/** At half strength, so that lights can brighten the art beyond its own colours. */
const LIGHT = target();

const LAMP = drawState({
  pipeline: pipeline({
    name: 'lamp',
    uniforms: { radius: 'float', tint: 'color', bands: 'float' },
    textures: { normals: 'sampler2D' },
    blend: 'add',
    vertex: `void main() {
      gl_Position = project(ceil(radius) * vec2(((gl_VertexID + 1) & 2) - 1, (gl_VertexID & 2) - 1));
    }`,
    fragment: `${DITHER}
    void main() {
      vec2 away = worldPosition();
      vec4 stored = texelFetch(normals, ivec2(gl_FragCoord.xy), 0);
      vec3 facing = stored.a > 0. ? stored.rgb / stored.a * 2. - 1. : vec3(0, 0, 1);
      float relief = max(0., facing.z + 1.2 * dot(facing.xy, vec2(-away.x, away.y) / (length(away) + 8.)));
      float reach = max(0., 1. - length(away) / radius);
      float band = floor(reach * bands + mix(.5, dither(away), .5) - .25) / bands;
      color = vec4(tint * band * relief * .75, 1);
    }`,
  }),
  meshes: QUAD,
  textures: { normals: NORMALS },
});

const SHADE = effect({
  name: 'shade',
  uniforms: { ambient: 'color' },
  textures: { colors: 'sampler2D', light: 'sampler2D' },
  inputs: { colors: COLORS, light: LIGHT },
  fragment: `void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // Where lights pile up they keep their hue, instead of burning out to white.
    vec3 sum = ambient + 2. * texelFetch(light, pixel, 0).rgb;
    color = texelFetch(colors, pixel, 0) * vec4(sum / max(1., max(sum.r, max(sum.g, sum.b)) / 1.5), 1);
  }`,
});

/** Calls `draw`, and lights what it draws. Call it inside the view, so lights follow the camera. */
export function lit(
  g: Draw,
  { ambient, lights, bands = 6 }: Lighting,
  draw: (g: Draw) => void,
): void {
  checkColor('ambient', ambient);
  checkList('lights', lights);
  checkRange('bands', bands, 1);
  g.pass({ targets: [COLORS, NORMALS] }, draw);
  g.pass({ targets: [LIGHT], clear: 0 }, () => {
    for (const light of lights) {
      checkPoint('lights[]', light);
      checkRange('lights[].radius', light.radius);
      checkColor('lights[].color', light.color);
      if (light.radius > 0) {
        g.mesh(LAMP, { radius: light.radius, tint: light.color, bands }, { at: light });
      }
    }
  });
  g.effect(SHADE, { ambient });
}
