/**
 * The draw calls: the `g` of `draw(g)`. Later calls cover earlier ones. Positions may be
 * fractions; each is rounded once, in the world, before the camera is applied.
 *
 *     g.sprite('hero', hero, { flipX: hero.facing < 0 });
 *     g.text(`Score ${score}`, { x: 4, y: 4 });
 */
import type { GameMap } from '../assets/game-map';
import type { FontKey, LayerName, MapKey, SpriteKey } from '../assets/keys';
import type { TileLayer } from '../assets/tiles';
import type { Point, Rect, Size } from '../base/geometry';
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

/** What `g.line` takes. */
export interface LineOptions extends PaintOptions {
  /** How thick it is, in pixels; 1 by default. */
  width?: number;
}

/** What `g.rect` takes. */
export interface ShapeOptions extends LineOptions {
  /** Draws only its edge, `width` pixels inwards. */
  hollow?: boolean;
}

/** What `g.circle` and `g.ellipse` take. */
export interface RoundOptions extends ShapeOptions {
  /** Draws only this part, clockwise in radians from the right: a slice of pie, or if hollow an arc. */
  arc?: { from: number; to: number };
}

/** Each colour of `from` becomes the one at the same place in `to`. */
export interface Palette {
  from: readonly number[];
  to: readonly number[];
}

/** The most colours that a sprite can swap. */
export const MAX_SWAPS = 64;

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
  /** The colour of a one-pixel outline around the shape. */
  outline?: number;
  /** Swaps colours in this sprite alone. */
  palette?: Palette;
  /** In radians, clockwise about the origin. */
  rotation?: number;
  /** Whole numbers keep the pixels even. */
  scale?: number | Point;
  /** Draws only this part of the frame, as if it were the whole. */
  crop?: Rect;
  /** Its place in `g.sorted`, higher in front; the y of its bottom edge by default. */
  depth?: number;
}

/** A part of a text with a look of its own: some letters, or a sprite among them. */
export type TextRun = (
  { text: string | number } | { sprite: SpriteKey; frame?: number; text?: string }
) & {
  /** Of letters; or a sprite's tint. */
  color?: number;
  /** By how many pixels each letter bobs up and down. */
  wave?: number;
  /** By how many pixels each letter trembles. */
  shake?: number;
};

/** Text, or runs of it. No string is ever read as markup. */
export type Text = string | number | readonly (string | number | TextRun)[];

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

export const SYSTEM_CURSORS = [
  'none',
  'default',
  'pointer',
  'grab',
  'grabbing',
  'move',
  'crosshair',
  'text',
  'wait',
  'help',
  'not-allowed',
] as const;

/** The mouse's cursor. `tip` is the pixel of the sprite that points; its top-left by default. */
export type Cursor =
  (typeof SYSTEM_CURSORS)[number] | { sprite: SpriteKey; frame?: number; tip?: Point };

/** Pixi's types, which the renderer fills in: logic is compiled without them. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface PixiTypes extends Record<'container' | 'texture', unknown> {}

/** What the `create` of `ctx.pixi` is given. */
export interface PixiTools {
  /** A sprite's frame as a Pixi texture. The engine owns it. */
  texture(key: SpriteKey, frame?: number): PixiTypes['texture'];
  /** The `style` of a `BitmapText` in one of the game's fonts; the bundled one by default. */
  font(key?: FontKey): { fontFamily: string; fontSize: number; fill: number };
  /** Hands JSON data to the next tick, in `ctx.input.sent`. It is recorded, as all input is. */
  send(value: unknown): void;
}

/** A Pixi container that is made at its first draw and destroyed with its scene. */
export interface PixiLayer<T = PixiTypes['container']> {
  readonly create: (tools: PixiTools) => T;
  /** The `ctx` of its scene. */
  readonly owner: object;
}

export type Painting = (g: Draw) => void;

/** A picture that keeps its paint until its scene ends. */
export interface Surface extends Readonly<Size> {
  /** Draws onto it, at once. */
  paint(draw: Painting): void;
  /** Makes it blank, so that it is repainted before its next use. */
  clear(): void;
  /** Called when it is blank: at first, and after `clear`, a lost context, a scrub or a reload. */
  readonly repaint: Painting | { repaint: Painting } | undefined;
  /** The `ctx` of its scene. */
  readonly owner: object;
}

/** The draw calls. Colours are 0xRRGGBB. */
export interface Draw {
  /** Draws a frame of a sprite, with its top-left at `at` unless `origin` says otherwise. */
  sprite(key: SpriteKey | Surface, at: Point, options?: SpriteOptions): void;
  /** Fills a rectangle. */
  rect(rect: Rect, color: number, options?: ShapeOptions): void;
  /** Draws a line, both ends included. A thick one is centred on it. */
  line(from: Point, to: Point, color: number, options?: LineOptions): void;
  /** Fills a circle around the pixel `center`, or with `hollow` draws its edge. */
  circle(center: Point, radius: number, color: number, options?: RoundOptions): void;
  /** As `circle`, with a radius across and one down. */
  ellipse(center: Point, radii: Point, color: number, options?: RoundOptions): void;
  /** Fills a polygon, a concave one too. Its points are corners of pixels, as a rectangle's are. */
  polygon(points: readonly Point[], color: number, options?: PaintOptions): void;
  /** Draws text with the top of its first line at `at.y`. */
  text(text: Text, at: Point, options?: TextOptions): void;
  /** Draws the part of a tile layer that is in view. */
  tiles(layer: TileLayer, options?: TileOptions): void;
  /** Draws every visible layer of a map as its editor does: this scene's copy by its key, or any scene's. */
  map<Key extends MapKey>(map: Key | GameMap<Key>, options?: MapOptions<Key>): void;
  /** Draws a pool from `createParticles`. */
  particles(particles: ParticleData): void;
  /** Calls `draw`, and orders its sprites by depth. Shapes and text stay with the sprite before. */
  sorted(draw: (g: Draw) => void): void;
  /** Calls `draw`, clipped to the view and under its camera. */
  view(view: View, draw: (g: Draw) => void): void;
  /** Calls `draw`, and shows what it draws only within a rectangle. */
  clip(rect: Rect, draw: (g: Draw) => void): void;
  /** Calls both, and shows what `draw` draws only at the pixels that `drawMask` paints. */
  mask(drawMask: (g: Draw) => void, draw: (g: Draw) => void): void;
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
  /** Sets the mouse's cursor, for as long as the top scene keeps calling this. */
  cursor(cursor: Cursor): void;
  /** Clears the targets, and calls `draw` into them instead of the frame. */
  pass(options: PassOptions, draw: (g: Draw) => void): void;
}
