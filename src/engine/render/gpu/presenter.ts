/**
 * Scales the finished frame to the screen, once.
 *
 * At a whole scale each game pixel is copied. At any other, each screen pixel is the area-weighted
 * mix of the game pixels under it, in linear light, so a thin line is equally bright wherever it
 * falls. The hardware does that mixing: the frame is copied to an sRGB texture, and one bilinear
 * tap is moved to where its weights equal the areas.
 */
import { Cache } from '../../base/cache';
import type { Point, Rect, Size } from '../../base/geometry';
import { COVER, QUAD } from '../../draw/shader/effect';
import { pipeline, type Blend, type Pipeline } from '../../draw/shader/pipeline';
import type { Layer } from './compositor';
import { createTexture, type DrawCall, type Gpu } from './device';

/** The canvas in physical pixels, and the picture's place in it. */
export interface Output extends Size {
  picture: Rect;
}

const TO_LINEAR = pipeline({
  name: 'to-linear',
  textures: { frame: 'sampler2D' },
  vertex: COVER,
  fragment: `void main() {
    vec4 c = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
    color = vec4(mix(c.rgb / 12.92, pow((c.rgb + .055) / 1.055, vec3(2.4)), step(.04045, c.rgb)), c.a);
  }`,
  blend: 'none',
});

/**
 * `encode` is the sRGB curve from two square roots, which are cheaper than pow: within 0.1 of 255.
 * `tap` is a hair steeper than exact, so that rounding never tints a pixel that is all one colour.
 */
function scaler(name: string, blend: Blend, body: string): Pipeline {
  return pipeline({
    name,
    blend,
    uniforms: { size: 'vec2', bounds: 'vec4' },
    textures: { frame: 'sampler2D', linear: 'sampler2D' },
    vertex: `out vec2 at, uv;
      ${COVER.replace('main', 'cover')}
      void main() {
        cover();
        at = ((gl_Position.xy + 1.) * .5 * pfSize - pfOrigin) / pfScale;
        uv = at / size;
      }`,
    fragment: `in vec2 at, uv;
      vec4 encode(vec4 c) {
        vec3 root = sqrt(c.rgb);
        vec3 curved = .83389 * root + .29801 * sqrt(root) - .05538 * c.rgb - .07689;
        return vec4(mix(c.rgb * 12.92, curved, step(.0031308, c.rgb)), c.a);
      }
      vec2 tap() {
        vec2 seam = floor(at + .5);
        return seam + clamp((at - seam) * abs(pfScale) * 1.004, -.5, .5);
      }
      void main() { ${body} }`,
  });
}

const COPY = 'color = texture(frame, uv);';
const WHOLE = scaler('whole', 'none', COPY);
const WHOLE_LAYER = scaler('whole-layer', 'normal', COPY);
const FRACTIONAL = scaler('fractional', 'none', 'color = encode(texture(linear, tap() / size));');

// Layers meet by blending in gamma space, so their see-through edges must be mixed there too.
const FRACTIONAL_LAYER = scaler(
  'fractional-layer',
  'normal',
  `vec2 p = clamp(tap(), bounds.xy, bounds.zw);
  vec4 mixed = texture(linear, p / size);
  if (mixed == vec4(0)) discard;
  color = encode(mixed);
  if (mixed.a < .999) {
    vec2 corner = floor(p - .5), part = p - .5 - corner;
    vec4 edges = (corner.xyxy + vec4(.5, .5, 1.5, 1.5)) / size.xyxy;
    color = mix(
      mix(textureLod(frame, edges.xy, 0.), textureLod(frame, edges.zy, 0.), part.x),
      mix(textureLod(frame, edges.xw, 0.), textureLod(frame, edges.zw, 0.), part.x), part.y);
  }`,
);

// A window smaller than the native size has more than two game pixels under a screen pixel.
const SHRINK = scaler(
  'shrink',
  'none',
  `vec2 reach = .5 / abs(pfScale), from = max(at - reach, 0.), to = min(at + reach, size);
  vec4 sum = vec4(0);
  for (float y = floor(from.y); y < to.y; y++) for (float x = floor(from.x); x < to.x; x++) {
    vec2 covered = min(vec2(x, y) + 1., to) - max(vec2(x, y), from);
    sum += covered.x * covered.y * texelFetch(linear, ivec2(x, y), 0);
  }
  color = encode(sum / sum.a);`,
);

export class Presenter {
  letterbox = 0;
  private readonly linearCopies = new Cache(
    (_width: number) => createTexture({ format: 'rgba8unorm-srgb', scaleMode: 'linear' }),
    (surface) => surface.destroy(),
  );

  constructor(private readonly gpu: Gpu) {}

  /** Shows one layer; `scale` is screen pixels per native pixel. The first also paints the bars. */
  show({ surface, clip, shift }: Layer, isFirst: boolean, output: Output, scale: Point): void {
    const { gpu } = this;
    const textures: DrawCall['textures'] = { frame: [surface] };
    let pipeline = isFirst ? WHOLE : WHOLE_LAYER;
    if (!Number.isInteger(scale.x) || !Number.isInteger(scale.y)) {
      pipeline = isFirst ? FRACTIONAL : FRACTIONAL_LAYER;
      if (scale.x < 1 || scale.y < 1) pipeline = SHRINK;
      const linear = this.linearCopies.get(surface.width);
      linear.resize(surface.width, surface.height);
      gpu.bind([linear]);
      gpu.draw({ pipeline: TO_LINEAR, meshes: QUAD, textures });
      textures.linear = [linear];
    }
    gpu.bind([]);
    const { picture } = output;
    const hasBars =
      picture.x > 0 ||
      picture.y > 0 ||
      picture.x + picture.width < output.width ||
      picture.y + picture.height < output.height;
    if (isFirst && hasBars) gpu.clear(this.letterbox);
    this.aim(clip, shift, output, scale);
    const { x, y, width, height } = clip;
    const bounds = [x + 0.5, y + 0.5, x + width + 0.5, y + height + 0.5];
    gpu.draw({
      pipeline,
      meshes: QUAD,
      textures,
      uniforms: { size: [surface.width, surface.height], bounds },
    });
  }

  /** Clips the canvas to a rectangle of native pixels, and makes those the world. Its y is up. */
  aim(clip: Rect, shift: Point, { picture, height }: Output, scale: Point): void {
    const left = Math.round(clip.x * scale.x);
    const right = Math.round((clip.x + clip.width) * scale.x);
    const top = Math.round(clip.y * scale.y);
    const bottom = Math.round((clip.y + clip.height) * scale.y);
    const { x } = picture;
    const y = height - picture.y;
    this.gpu.clip({ x: x + left, y: y - bottom, width: right - left, height: bottom - top });
    this.gpu.place(
      { x: x - shift.x * scale.x, y: y + shift.y * scale.y },
      { x: scale.x, y: -scale.y },
    );
  }

  sweep(): void {
    this.linearCopies.sweep();
  }
}
