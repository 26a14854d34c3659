/** The pipeline that draws quads, in a variant for each way that it is used. */
import { pipeline, type Blend, type Pipeline } from '../core/pipeline';
import { Cache } from './cache';
import { MOVING_LAYOUTS, STILL_LAYOUTS } from './quads';

const vertex = (moving: boolean): string => `
out vec2 uv;
flat out vec4 paint;
void main() {
  uv = texel;
  paint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = project(position${moving ? ' + floor(motion * pfTarget.z + .5)' : ''});
}`;

// The way that the texels run across the screen turns the normal with a flipped or rotated quad.
const NORMAL = `
  vec2 across = dFdx(uv), down = dFdy(uv);
  vec3 facing = vec3(0, 0, 1);
  if (hasNormals > 0. && !solid) {
    vec4 stored = texelFetch(normals, ivec2(uv), 0);
    if (stored.a > 0.) facing = stored.rgb / stored.a * 2. - 1.;
    vec2 along = vec2(facing.x, -facing.y);
    facing.xy = vec2(dot(along, normalize(across)), -dot(along, normalize(down)));
  }
  normal = vec4(facing * .5 + .5, 1) * color.a;`;

// Adding is normal blending with no alpha, which also holds on a transparent layer.
const fragment = (withNormals: boolean): string => `
in vec2 uv;
flat in vec4 paint;
void main() {
  bool solid = uv.x > 8192.;
  vec4 art = solid ? vec4(1) : texelFetch(page, ivec2(uv), 0);
  color = art * paint;
  color = vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a * cover);
  ${withNormals ? NORMAL : ''}
}`;

/** Returns the variant for a blend, for quads with or without motion, and for one or two targets. */
export function quadPipelines(): (blend: Blend, moving: boolean, normals: boolean) => Pipeline {
  const variants = new Cache((key: number) =>
    pipeline({
      name: 'quads',
      layouts: key & 2 ? MOVING_LAYOUTS : STILL_LAYOUTS,
      uniforms: { flash: 'vec4', cover: 'float', hasNormals: 'float' },
      textures: { page: 'sampler2D', normals: 'sampler2D' },
      outputs: key & 1 ? ['color', 'normal'] : ['color'],
      vertex: vertex(Boolean(key & 2)),
      fragment: fragment(Boolean(key & 1)),
      blend: key & 4 ? 'multiply' : 'normal',
    }),
  );
  return (blend, moving, normals) =>
    variants.get((blend === 'multiply' ? 4 : 0) | (+moving << 1) | +normals);
}
