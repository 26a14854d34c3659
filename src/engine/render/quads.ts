/** A growing mesh of textured quads, on typed arrays: the sprite batch, and each tile window. */
import { mesh, type Layout, type Mesh } from '../core/mesh';
import type { Frame } from '../core/pack';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../core/tiles';
import { cos, sin } from '../math/portable';

/** `texel` is in whole pixels of the atlas page. */
export const QUAD_LAYOUT: Layout = { position: 'float32x2', texel: 'uint16x2', tint: 'unorm8x4' };
/** Where a vertex was a tick ago, relative to now. */
export const MOTION_LAYOUT: Layout = { motion: 'sint16x2' };

/** 32-bit words in a quad. */
export const QUAD_WORDS = 16;
/** A texel beyond any page, which the shader reads as white. */
const SOLID = 0x3fff3fff;

/** A colour and an alpha as the bytes of a vertex. */
export function packColor(color: number, alpha = 1): number {
  if (typeof color !== 'number')
    throw new Error(`A colour is a number such as 0xff8800, not ${color}.`);
  const opacity = alpha >= 1 ? 255 : alpha > 0 ? Math.round(alpha * 255) : 0;
  return (opacity << 24) | ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
}

export class Quads {
  count = 0;
  capacity = 0;
  floats = new Float32Array(0);
  words = new Int32Array(0);
  /** One word for each vertex. */
  motion = new Int32Array(0);
  /** The vertices alone, and with their motion. */
  still: readonly Mesh[] = [];
  moving: readonly Mesh[] = [];

  /** Makes room for this many more. */
  reserve(more: number): void {
    if (this.count + more <= this.capacity) return;
    const { words, motion } = this;
    this.capacity = Math.max(256, 2 * this.capacity, this.count + more);
    this.floats = new Float32Array(this.capacity * QUAD_WORDS);
    this.words = new Int32Array(this.floats.buffer);
    this.words.set(words);
    this.motion = new Int32Array(this.capacity * 4);
    this.motion.set(motion);
    const steps = new Int16Array(this.motion.buffer);
    this.still = [
      mesh({ layout: QUAD_LAYOUT, vertices: this.floats, indices: 'quads', dynamic: true }),
    ];
    this.moving = [this.still[0], mesh({ layout: MOTION_LAYOUT, vertices: steps, dynamic: true })];
  }

  /** Call when the quads are all written. */
  finish(): void {
    for (const part of this.moving) part.update(this.count * 4);
  }

  solid(x: number, y: number, width: number, height: number, color: number): void {
    this.add(x, y, width, height, SOLID, 0, 0, color);
  }

  /** Adds a frame, with the top-left of its untrimmed, flipped picture at (x, y). */
  frame(frame: Frame, x: number, y: number, color: number): void {
    const { width, height } = frame;
    const texel = frame.x | (frame.y << 16);
    this.add(x + frame.left, y + frame.top, width, height, texel, width, height << 16, color);
  }

  flipped(frame: Frame, x: number, y: number, color: number, flips: number): void {
    const turned = flips & FLIP_DIAGONAL;
    const width = turned ? frame.height : frame.width;
    const height = turned ? frame.width : frame.height;
    let left = turned ? frame.top : frame.left;
    let top = turned ? frame.left : frame.top;
    let texel = frame.x | (frame.y << 16);
    let across = turned ? width << 16 : width;
    let down = turned ? height : height << 16;
    if (flips & FLIP_X) {
      left = (turned ? frame.fullHeight : frame.fullWidth) - left - width;
      texel += across;
      across = -across;
    }
    if (flips & FLIP_Y) {
      top = (turned ? frame.fullWidth : frame.fullHeight) - top - height;
      texel += down;
      down = -down;
    }
    this.add(x + left, y + top, width, height, texel, across, down, color);
  }

  /** Scales the last quad from (0, 0), turns it about that point, and moves it to (x, y). */
  transformLast(x: number, y: number, scaleX: number, scaleY: number, rotation: number): void {
    const { floats } = this;
    const cosine = rotation ? cos(rotation) : 1;
    const sine = rotation ? sin(rotation) : 0;
    for (let at = (this.count - 1) * QUAD_WORDS; at < this.count * QUAD_WORDS; at += 4) {
      const across = Math.round(floats[at] * scaleX);
      const down = Math.round(floats[at + 1] * scaleY);
      floats[at] = x + across * cosine - down * sine;
      floats[at + 1] = y + across * sine + down * cosine;
    }
  }

  /** Says how far quads `first` up to `end` moved since the last tick. */
  setStep(first: number, end: number, x: number, y: number): void {
    const back = (-x & 0xffff) | (-y << 16);
    for (let at = first * 4; at < end * 4; at++) this.motion[at] = back;
  }

  /** `texel` is that of the top-left corner; `across` and `down` lead to the others. */
  private add(
    x: number,
    y: number,
    width: number,
    height: number,
    texel: number,
    across: number,
    down: number,
    color: number,
  ): void {
    if (this.count === this.capacity) this.reserve(1);
    const { floats, words } = this;
    const at = this.count++ * QUAD_WORDS;
    floats[at] = floats[at + 12] = x;
    floats[at + 1] = floats[at + 5] = y;
    floats[at + 4] = floats[at + 8] = x + width;
    floats[at + 9] = floats[at + 13] = y + height;
    words[at + 2] = texel;
    words[at + 6] = texel + across;
    words[at + 10] = texel + across + down;
    words[at + 14] = texel + down;
    words[at + 3] = words[at + 7] = words[at + 11] = words[at + 15] = color;
  }
}
