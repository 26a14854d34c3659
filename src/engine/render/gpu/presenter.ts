/**
 * Scales the finished frame to the screen, once.
 *
 * At a whole scale each game pixel is copied, if the browser is not left to do that. At any other, each screen pixel is the area-weighted
 * mix of the game pixels under it, in linear light, so a thin line is equally bright wherever it
 * falls. The hardware does that mixing: the frame is copied to a texture of linear light, and one bilinear
 * tap is moved to where its weights equal the areas.
 */
import type { TextureSource } from 'pixi.js';
import { Cache } from '../../base/cache';
import type { Rect, Size } from '../../base/geometry';
import type { Transform } from '../../draw/camera';
import { COVER, QUAD } from '../../draw/shader/effect';
import { pipeline, type Blend, type Pipeline } from '../../draw/shader/pipeline';
import { createTexture, type DrawCall, type Gpu } from './device';
import { rectOn, UNMOVED, type Layer } from './layer';

/** The canvas in physical pixels, and the picture's place in it. */
export interface Output extends Size {
  picture: Rect;
  /** A texture to draw on instead. */
  target?: TextureSource;
  /** Whether the page shows the canvas on just the picture, whatever its size. */
  isCropped?: boolean;
}

const DECODE = `vec3 decode(vec3 c) {
  return mix(c / 12.92, pow((c + .055) / 1.055, vec3(2.4)), step(.04045, c));
}`;

const TO_LINEAR = pipeline({
  name: 'to-linear',
  textures: { frame: 'sampler2D' },
  vertex: COVER,
  fragment: `${DECODE} void main() {
    color = texelFetch(frame, ivec2(gl_FragCoord.xy), 0);
    color.rgb = decode(color.rgb);
  }`,
  blend: 'none',
});

const MASK = 'if (maskPlace.z > 0. && here(mask, maskPlace) == vec4(0)) discard;';

/**
 * `encode` is the sRGB curve from two square roots, which are cheaper than pow: within 0.1 of 255.
 * `tap` is a hair steeper than exact, so that rounding never tints a pixel that is all one colour.
 */
function scaler(name: string, blend: Blend, body: string): Pipeline {
  return pipeline({
    name,
    blend,
    uniforms: { size: 'vec2', bounds: 'vec4', maskPlace: 'vec4', underPlace: 'vec4' },
    textures: { frame: 'sampler2D', linear: 'sampler2D', mask: 'sampler2D', under: 'sampler2D' },
    vertex: `out vec2 at, uv;
      ${COVER.replace('main', 'cover')}
      void main() {
        cover();
        at = ((gl_Position.xy + 1.) * .5 * pfSize - pfOrigin) / pfScale;
        uv = at / size;
      }`,
    fragment: `in vec2 at, uv;
      ${DECODE}
      vec4 here(sampler2D layer, vec4 place) {
        return texelFetch(layer, ivec2((gl_FragCoord.xy - place.xy) / place.zw), 0);
      }
      vec4 encode(vec4 c) {
        vec3 root = sqrt(c.rgb);
        vec3 curved = .83389 * root + .29801 * sqrt(root) - .05538 * c.rgb - .07689;
        return vec4(mix(c.rgb * 12.92, curved, step(.0031308, c.rgb)), c.a);
      }
      vec2 tap() {
        vec2 seam = floor(at + .5);
        return seam + clamp((at - seam) * abs(pfScale) * 1.004, -.5, .5);
      }
      void main() { ${blend === 'none' ? '' : MASK} ${body} }`,
  });
}

const COPY = 'color = texture(frame, uv);';
const WHOLE = scaler('whole', 'none', COPY);
const WHOLE_LAYER = scaler('whole-layer', 'normal', COPY);
const FRACTIONAL = scaler('fractional', 'none', 'color = encode(texture(linear, tap() / size));');

// Layers meet by blending in gamma space, so their see-through edges must be mixed there too. But where
// the colour under one is known, it gives what that blend turns into the right mix.
const FRACTIONAL_LAYER = scaler(
  'fractional-layer',
  'normal',
  `vec2 p = clamp(tap(), bounds.xy, bounds.zw);
  vec4 mixed = texture(linear, p / size);
  if (mixed == vec4(0)) discard;
  color = encode(mixed);
  if (mixed.a < .999) {
    vec2 corner = floor(p - .5), part = p - .5 - corner;
    vec3 below = underPlace.z > 0. ? here(under, underPlace).rgb : vec3(0), light = vec3(0);
    color = vec4(0);
    for (int i = 0; i < 4; i++) {
      vec2 side = vec2(i & 1, i >> 1), share = mix(1. - part, part, side);
      vec4 c = texelFetch(frame, ivec2(corner + side), 0);
      color += share.x * share.y * c;
      if (underPlace.z > 0.) light += share.x * share.y * decode(min(c.rgb + (1. - c.a) * below, 1.));
    }
    if (underPlace.z > 0.) color.rgb = encode(vec4(light, 1)).rgb - (1. - color.a) * below;
  }`,
);

// A window smaller than the native size has more than two game pixels under a screen pixel.
const SHRINK = scaler(
  'shrink',
  'normal',
  `vec2 reach = .5 / abs(pfScale), from = max(at - reach, bounds.xy - .5), to = min(at + reach, size);
  vec4 sum = vec4(0);
  for (float y = floor(from.y); y < to.y; y++) for (float x = floor(from.x); x < to.x; x++) {
    vec2 covered = min(vec2(x, y) + 1., to) - max(vec2(x, y), from);
    sum += covered.x * covered.y * texelFetch(linear, ivec2(x, y), 0);
  }
  color = encode(sum / (to.x - from.x) / (to.y - from.y));`,
);

/** Where a layer's corner is on the canvas, whose y is up, and the size of its pixels there. */
function onScreen({ x, y, zoom }: Transform, { picture, height }: Output, native: Size): number[] {
  const [across, up] = [picture.width / native.width, -picture.height / native.height];
  return [picture.x + x * across, height - picture.y + y * up, zoom * across, zoom * up];
}

/** Software GL mixes floats a quarter faster than sRGB bytes. Few phones can mix them at all. */
function linearFormatOf({ renderer }: Gpu): 'rgba32float' | 'rgba8unorm-srgb' {
  const { colorBufferFloat, floatTextureLinear } = renderer.context.extensions;
  return colorBufferFloat && floatTextureLinear ? 'rgba32float' : 'rgba8unorm-srgb';
}

export class Presenter {
  letterbox = 0;
  private readonly linearCopies = new Cache(
    (_width: number) => createTexture({ format: linearFormatOf(this.gpu), scaleMode: 'linear' }),
    (surface) => surface.destroy(),
  );

  constructor(
    private readonly gpu: Gpu,
    private readonly nothing: TextureSource,
  ) {}

  /** Shows the layers of a frame, bottom first, and paints the bars. */
  show(layers: Layer[], output: Output): void {
    const { gpu, nothing } = this;
    const { picture } = output;
    const native = layers[0].shown;
    const hasBars =
      picture.x > 0 ||
      picture.y > 0 ||
      picture.x + picture.width < output.width ||
      picture.y + picture.height < output.height;
    layers.forEach((layer, at) => {
      const { surface, shown, place, mask } = layer;
      const under = at === 1 && place.zoom > 1 ? layers[0] : undefined;
      const textures: DrawCall['textures'] = {
        frame: [surface],
        mask: [mask?.surface ?? nothing],
        under: [under?.surface ?? nothing],
      };
      const scales = [picture.width / native.width, picture.height / native.height];
      const zoomed = scales.map((scale) => scale * place.zoom);
      let pipeline = at === 0 ? WHOLE : WHOLE_LAYER;
      if (![...scales, ...zoomed].every(Number.isInteger)) {
        pipeline = at === 0 ? FRACTIONAL : FRACTIONAL_LAYER;
        if (zoomed.some((scale) => scale < 1)) pipeline = SHRINK;
        const linear = this.linearCopies.get(surface.width);
        linear.resize(surface.width, surface.height);
        gpu.bind([linear]);
        gpu.draw({ pipeline: TO_LINEAR, meshes: QUAD, textures });
        textures.linear = [linear];
      }
      gpu.bind(output.target ? [output.target] : []);
      if (at === 0 && hasBars) gpu.clear(this.letterbox);
      this.aim(shown, output, native, place);
      const { x, y, width, height } = rectOn(layer, layer.view?.clip ?? native);
      const [maskPlace, underPlace] = [mask, under].map((other) =>
        other ? onScreen(other.place, output, native) : [],
      );
      const bounds = [x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5];
      const uniforms = { size: [surface.width, surface.height], bounds, maskPlace, underPlace };
      gpu.draw({ pipeline, meshes: QUAD, textures, uniforms });
    });
  }

  /** Clips the canvas to a rectangle of the frame, and makes a layer's pixels the world; the frame's by default. */
  aim(clip: Rect, output: Output, native: Size, place: Transform = UNMOVED): void {
    const [x, y, across, up] = onScreen(UNMOVED, output, native);
    const [left, right] = [clip.x, clip.x + clip.width].map((at) => Math.round(at * across));
    const [top, bottom] = [clip.y, clip.y + clip.height].map((at) => Math.round(at * -up));
    this.gpu.clip({ x: x + left, y: y - bottom, width: right - left, height: bottom - top });
    const [originX, originY, scaleX, scaleY] = onScreen(place, output, native);
    this.gpu.place({ x: originX, y: originY }, { x: scaleX, y: scaleY });
  }

  sweep(): void {
    this.linearCopies.sweep();
  }
}
