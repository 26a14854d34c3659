/** A growing mesh of textured quads, on typed arrays: the sprite batch, and each tile window. */
import type { AtlasFrame } from '../assets/sprite';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../assets/tiles';
import type { Point } from '../base/geometry';
import { cos, sin } from '../base/portable';
import { mesh, type Layout, type Mesh } from '../draw/shader/mesh';
import { Styles } from './styles';

const POSITION: Layout = { position: 'float32x2' };
/** `texel` is in whole pixels of the atlas page. */
const TEXELS: Layout = { texel: 'uint16x2', tint: 'unorm8x4' };
/** Where a vertex was a tick ago, relative to now. */
const MOTION: Layout = { motion: 'sint16x2' };
export const STILL_LAYOUTS = [POSITION, TEXELS];
export const MOVING_LAYOUTS = [POSITION, TEXELS, MOTION];

const CORNERS = 4;
/** 32-bit numbers for a quad, in `positions` and in `texels`. */
const STRIDE = 8;
/** A texel far beyond any page, which the shader reads as white. */
export const SOLID_TEXEL = 0x3fff;
const SOLID = SOLID_TEXEL | (SOLID_TEXEL << 16);

/** A step as a vertex's `motion`. */
const packStep = (x: number, y: number): number => (-x & 0xffff) | (-y << 16);

export class Quads {
  count = 0;
  capacity = 0;
  readonly styles = new Styles();
  /** Apart, because things move far more often than they change, and only what changed is sent. */
  private positions = new Float32Array(0);
  private texels = new Int32Array(0);
  /** One number for each vertex. */
  private motion = new Int32Array(0);
  private looksChanged = false;
  private maxUsed = 0;
  /** The meshes without motion, and with. */
  still: readonly Mesh[] = [];
  moving: readonly Mesh[] = [];

  /** Makes room for this many more. */
  reserve(more: number): void {
    if (this.count + more <= this.capacity) return;
    const { positions, texels, motion } = this;
    this.capacity = Math.max(256, 2 * this.capacity, this.count + more);
    this.positions = new Float32Array(this.capacity * STRIDE);
    this.texels = new Int32Array(this.capacity * STRIDE);
    this.motion = new Int32Array(this.capacity * CORNERS);
    this.positions.set(positions);
    this.texels.set(texels);
    this.motion.set(motion);
    this.moving = [
      mesh({ layout: POSITION, vertices: this.positions, indices: 'quads', dynamic: true }),
      mesh({ layout: TEXELS, vertices: new Uint32Array(this.texels.buffer), dynamic: true }),
      mesh({ layout: MOTION, vertices: new Int16Array(this.motion.buffer), dynamic: true }),
    ];
    this.still = this.moving.slice(0, 2);
  }

  /** Call when the quads are all written. */
  finish(): void {
    if (this.count === 0) return;
    this.maxUsed = Math.max(this.maxUsed, this.count);
    this.moving[0].update(this.count * CORNERS);
    // All that was ever used, so that what lies beyond `count` is right when it is needed again.
    if (this.looksChanged) this.moving[1].update(this.maxUsed * CORNERS);
    this.moving[2].update(this.count * CORNERS);
    this.looksChanged = false;
  }

  /** Adds copies of another's quads, `first` up to `end`. */
  append({ positions, texels }: Quads, first: number, end: number): void {
    this.reserve(end - first);
    const shift = (this.count - first) * STRIDE;
    for (let at = first * STRIDE; at < end * STRIDE; at++) {
      this.positions[at + shift] = positions[at];
      this.texels[at + shift] = texels[at];
    }
    this.count += end - first;
    this.looksChanged = true;
  }

  /** In pixels. */
  areaOf(quad: number): number {
    const { positions } = this;
    const at = quad * STRIDE;
    const [x, y] = [positions[at], positions[at + 1]];
    return Math.abs(
      (positions[at + 2] - x) * (positions[at + 7] - y) -
        (positions[at + 3] - y) * (positions[at + 6] - x),
    );
  }

  equals({ count, positions, texels, styles }: Quads): boolean {
    if (count !== this.count || !styles.equals(this.styles)) return false;
    for (let at = count * STRIDE - 1; at >= 0; at--) {
      if (positions[at] !== this.positions[at] || texels[at] !== this.texels[at]) return false;
    }
    return true;
  }

  solid(x: number, y: number, width: number, height: number, color: number): void {
    this.add(x, y, width, height, SOLID, 0, 0, color);
  }

  /** Adds a frame, with the top-left of its untrimmed, flipped picture at (x, y). */
  frame(frame: AtlasFrame, x: number, y: number, color: number): void {
    const { width, height } = frame;
    const texel = frame.x | (frame.y << 16);
    this.add(x + frame.left, y + frame.top, width, height, texel, width, height << 16, color);
  }

  flipped(frame: AtlasFrame, x: number, y: number, color: number, flips: number): void {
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
    const { positions } = this;
    const cosine = rotation ? cos(rotation) : 1;
    const sine = rotation ? sin(rotation) : 0;
    for (let at = (this.count - 1) * STRIDE; at < this.count * STRIDE; at += 2) {
      const across = Math.round(positions[at] * scaleX);
      const down = Math.round(positions[at + 1] * scaleY);
      positions[at] = x + across * cosine - down * sine;
      positions[at + 1] = y + across * sine + down * cosine;
    }
  }

  /** Says how far quads `first` up to `end` moved since the last tick. */
  setStep(first: number, end: number, x: number, y: number): void {
    const back = packStep(x, y);
    const { motion } = this;
    for (let at = first * CORNERS; at < end * CORNERS; at += CORNERS) {
      motion[at] = back;
      motion[at + 1] = back;
      motion[at + 2] = back;
      motion[at + 3] = back;
    }
  }

  /** As `setStep`, for a quad whose right and bottom edges moved otherwise than its left and top. */
  setStretch(quad: number, near: Point, far: Point): void {
    const corners = [
      packStep(near.x, near.y),
      packStep(far.x, near.y),
      packStep(far.x, far.y),
      packStep(near.x, far.y),
    ];
    this.motion.set(corners, quad * CORNERS);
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
    const { positions, texels } = this;
    const at = this.count * STRIDE;
    this.count++;
    // Clockwise from the top left.
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = x + width;
    positions[at + 3] = y;
    positions[at + 4] = x + width;
    positions[at + 5] = y + height;
    positions[at + 6] = x;
    positions[at + 7] = y + height;
    const isSame =
      texels[at] === texel &&
      texels[at + 1] === color &&
      texels[at + 2] === texel + across &&
      texels[at + 6] === texel + down;
    if (!isSame) this.setTexels(at, texel, across, down, color);
  }

  private setTexels(at: number, texel: number, across: number, down: number, color: number): void {
    const { texels } = this;
    texels[at] = texel;
    texels[at + 2] = texel + across;
    texels[at + 4] = texel + across + down;
    texels[at + 6] = texel + down;
    for (let corner = 0; corner < CORNERS; corner++) texels[at + 2 * corner + 1] = color;
    this.looksChanged = true;
  }
}
