/**
 * The draw calls: the `g` of `draw(g)`. Later calls cover earlier ones. Positions may be
 * fractions; each is rounded once, in the world, before the camera is applied.
 *
 *     g.sprite('hero', hero, { flipX: hero.facing < 0 });
 *     g.text(`Score ${score}`, { x: 4, y: 4 });
 */
import type { FontKey, LayerName, MapKey, SpriteKey } from '../assets/keys';
import type { TileLayer } from '../assets/tiles';
import type { Point, Rect } from '../base/geometry';
import type { ParticleData } from './particle-data';
import type { DrawState, Target } from './shader/draw-state';
import type { Effect } from './shader/effect';
import type { PaintBlend } from './shader/pipeline';
import type { UniformBlock, UniformValues } from './shader/uniforms';
import type { View } from './view';

/** How a shape or sprite meets what is under it. */
export interface PaintOptions {
  /** From 0 to 1; 1 by default. */
  alpha?: number;
  /** `'normal'` by default. */
  blend?: PaintBlend;
}

/** What `g.sprite` takes. */
export interface SpriteOptions extends PaintOptions {
  /** Counts from 0, and wraps round. */
  frame?: number;
  /** The point of the frame that goes at `at`; its top-left by default. `pivot` is a slice's. */
  origin?: Point | 'center' | 'bottom' | 'pivot';
  flipX?: boolean;
  flipY?: boolean;
  /** Multiplies each colour. */
  tint?: number;
  /** Paints the whole shape in this colour, as on a hit. */
  flash?: number;
  /** In radians, clockwise about the origin. */
  rotation?: number;
  /** Whole numbers keep the pixels even. */
  scale?: number | Point;
  /** Draws only this part of the frame, as if it were the whole. */
  crop?: Rect;
  /** Its place in `g.sorted`, higher in front; the y of its bottom edge by default. */
  depth?: number;
}

/** Text, or runs of it in their own colours. No string is ever read as markup. */
export type Text =
  string | number | readonly (string | number | { text: string | number; color: number })[];

/** What `g.text` takes. */
export interface TextOptions {
  /** White by default. */
  color?: number;
  alpha?: number;
  /** Which part of each line goes at `at.x`; `'left'` by default. */
  align?: 'left' | 'center' | 'right';
  /** Wraps lines to at most this many pixels. */
  width?: number;
  /** The colour of a one-pixel outline. */
  outline?: number;
  /** A whole number; 1 by default. */
  scale?: number;
  /** Shows only this many characters, laid out as the whole text is: a typewriter. */
  reveal?: number;
  /** The bundled font by default. */
  font?: FontKey;
}

/** What `g.tiles` takes. */
export interface TileOptions {
  /** Where the layer's (0, 0) goes in the world. */
  at?: Point;
  /** The tick, for animated tiles; `ctx.tick` by default. */
  time?: number;
}

/** What `g.map` takes. */
export interface MapOptions<Key extends MapKey> extends TileOptions {
  /** Draws the map's background colour, and an LDtk level's background image, under its layers. */
  background?: boolean;
  /** Layers or groups to leave out. */
  hide?: readonly LayerName<Key>[];
  /** Draws these layers or groups alone, even if the editor hides them. */
  only?: readonly LayerName<Key>[];
}

/** What `g.mesh` takes. */
export interface MeshDrawOptions {
  /** Where the mesh's (0, 0) goes in the world. */
  at?: Point;
  /** The first index, or vertex if there are no indices; 0 by default. */
  start?: number;
  /** How many to draw; all that are in use by default. */
  count?: number;
}

/** What `g.pass` takes. */
export interface PassOptions {
  /** One for each output of the pipelines. Sprites and tiles put their normals in the second. */
  targets: readonly Target[];
  /** The first target's clear colour. Without it, and for the others, transparent. */
  clear?: number;
}

/** Pixi's types, which the renderer fills in: logic is compiled without them. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface PixiTypes extends Record<'container' | 'texture', unknown> {}

/** What the `create` of `ctx.pixi` is given. */
export interface PixiTools {
  /** A sprite's frame as a Pixi texture. The engine owns it. */
  texture(key: SpriteKey, frame?: number): PixiTypes['texture'];
}

/** A Pixi container that is made at its first draw and destroyed with its scene. */
export interface PixiLayer<T = PixiTypes['container']> {
  readonly create: (tools: PixiTools) => T;
  /** The `ctx` of its scene. */
  readonly owner: object;
}

/** The draw calls. Colours are 0xRRGGBB. */
export interface Draw {
  /** Draws a frame of a sprite, with its top-left at `at` unless `origin` says otherwise. */
  sprite(key: SpriteKey, at: Point, options?: SpriteOptions): void;
  /** Fills a rectangle. */
  rect(rect: Rect, color: number, options?: PaintOptions): void;
  /** Draws a line one pixel wide, both ends included. */
  line(from: Point, to: Point, color: number, options?: PaintOptions): void;
  /** Fills a circle around the pixel `center`, or with `hollow` draws its edge. */
  circle(
    center: Point,
    radius: number,
    color: number,
    options?: PaintOptions & { hollow?: boolean },
  ): void;
  /** Draws text with the top of its first line at `at.y`. */
  text(text: Text, at: Point, options?: TextOptions): void;
  /** Draws the part of a tile layer that is in view. */
  tiles(layer: TileLayer, options?: TileOptions): void;
  /** Draws every visible layer of a map as its editor does. */
  map<Key extends MapKey>(key: Key, options?: MapOptions<Key>): void;
  /** Draws a pool from `createParticles`. */
  particles(particles: ParticleData): void;
  /** Calls `draw`, and orders its sprites by depth. Shapes and text stay with the sprite before. */
  sorted(draw: (g: Draw) => void): void;
  /** Calls `draw`, clipped to the view and under its camera. */
  view(view: View, draw: (g: Draw) => void): void;
  /** Calls `draw` with the camera moving `factor` as far: 0 stands still, 0.5 is distant. */
  parallax(factor: number | Point, draw: (g: Draw) => void): void;
  /** Draws a layer from `ctx.pixi`, after calling `sync` with its container. */
  pixi<T extends PixiTypes['container']>(layer: PixiLayer<T>, sync?: (container: T) => void): void;
  /** Draws with a pipeline of your own. The uniforms are copied, so each call keeps its own. */
  mesh<Uniforms extends UniformBlock>(
    state: DrawState<Uniforms>,
    uniforms: NoInfer<UniformValues<Uniforms>>,
    options?: MeshDrawOptions,
  ): void;
  /** Runs an effect over the current view. */
  effect<Uniforms extends UniformBlock>(
    effect: Effect<Uniforms>,
    uniforms: NoInfer<UniformValues<Uniforms>>,
  ): void;
  /** Clears the targets, and calls `draw` into them instead of the frame. */
  pass(options: PassOptions, draw: (g: Draw) => void): void;
}
