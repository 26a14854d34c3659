/**
 * Scales the finished frame to the screen, once.
 *
 * At a whole scale each game pixel is copied. At any other, each screen pixel is the area-weighted
 * mix of the game pixels under it, in linear light, so a thin line is equally bright wherever it
 * falls. The hardware does that mixing: the frame is copied to an sRGB texture, and one bilinear
 * tap is moved to where its weights equal the areas.
 */
import { COVER, QUAD } from '../core/effect';
import { pipeline, type Blend, type Pipeline } from '../core/pipeline';
import type { Point, Rect, Size } from '../base/geometry';
import { Cache } from './cache';
import type { Layer } from './compositor';
import { createSurface, type Gpu } from './gpu';

/** The canvas in physical pixels, and the picture's place in it. */
export interface Screen extends Size {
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
        at = ((gl_Position.xy + 1.) * .5 * pfTarget.xy - pfView.xy) / pfView.zw;
        uv = at / size;
      }`,
    fragment: `in vec2 at, uv;
      // The sRGB curve from two square roots, which are cheaper than pow: within 0.1 of 255.
      vec4 encode(vec4 c) {
        vec3 root = sqrt(c.rgb);
        vec3 curved = .83389 * root + .29801 * sqrt(root) - .05538 * c.rgb - .07689;
        return vec4(mix(c.rgb * 12.92, curved, step(.0031308, c.rgb)), c.a);
      }
      vec2 tap() {
        vec2 seam = floor(at + .5);
        // A hair steeper than exact, so that rounding never tints a pixel that is all one colour.
        return seam + clamp((at - seam) * abs(pfView.zw) * 1.004, -.5, .5);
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
  `vec2 reach = .5 / abs(pfView.zw), from = max(at - reach, 0.), to = min(at + reach, size);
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
    (_width: number) => createSurface({ format: 'rgba8unorm-srgb', scaleMode: 'linear' }),
    (surface) => surface.destroy(),
  );

  constructor(private readonly gpu: Gpu) {}

  /** Shows one layer; `scale` is screen pixels per native pixel. The first also paints the bars. */
  show({ surface, clip, shift }: Layer, isFirst: boolean, screen: Screen, scale: Point): void {
    const { gpu } = this;
    const whole = Number.isInteger(scale.x) && Number.isInteger(scale.y);
    let linear = surface;
    if (!whole) {
      linear = this.linearCopies.get(surface.width);
      linear.resize(surface.width, surface.height);
      gpu.bind(linear);
      gpu.texture(0, surface);
      gpu.draw(TO_LINEAR, QUAD);
    }
    gpu.bind();
    if (isFirst) gpu.clear(this.letterbox);
    this.aim(clip, shift, screen, scale);

    let pipeline = isFirst ? FRACTIONAL : FRACTIONAL_LAYER;
    if (whole) pipeline = isFirst ? WHOLE : WHOLE_LAYER;
    else if (scale.x < 1 || scale.y < 1) pipeline = SHRINK;
    const values = gpu.uniformsOf(pipeline);
    values[0] = surface.width;
    values[1] = surface.height;
    values[2] = clip.x + 0.5;
    values[3] = clip.y + 0.5;
    values[4] = clip.x + clip.width + 0.5;
    values[5] = clip.y + clip.height + 0.5;
    gpu.texture(0, surface);
    if (!whole) gpu.texture(1, linear);
    gpu.draw(pipeline, QUAD);
  }

  /** Clips the canvas to a rectangle of native pixels, and makes those the world. Its y is up. */
  aim(clip: Rect, shift: Point, { picture, height }: Screen, scale: Point): void {
    const left = Math.round(clip.x * scale.x);
    const right = Math.round((clip.x + clip.width) * scale.x);
    const top = Math.round(clip.y * scale.y);
    const bottom = Math.round((clip.y + clip.height) * scale.y);
    const { x } = picture;
    const y = height - picture.y;
    this.gpu.clip(x + left, y - bottom, right - left, bottom - top);
    this.gpu.place(x - shift.x * scale.x, y + shift.y * scale.y, scale.x, -scale.y);
  }

  sweep(): void {
    this.linearCopies.sweep();
  }
}
