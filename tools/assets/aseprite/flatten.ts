/** Stacks each frame's visible cels into one picture. */
import type { Point } from '../../../src/engine/base/geometry.ts';
import { checkPixels, createBitmap, MAX_PIXELS, type Bitmap } from '../images/bitmap.ts';
import { blender, GREYSCALE_MODES, multiply, replace, type Blender } from './blend.ts';
import { celDecoder, celSize } from './cels.ts';
import { GREYSCALE, INDEXED } from './file.ts';
import type { AsepriteFile, Cel, FileFrame, Layer } from './file.ts';

/** Links and groups let a small file ask for any amount of drawing. */
const MAX_DRAWN_PIXELS = 4 * MAX_PIXELS;

/** A cel, or a group that is drawn by itself first. */
type Stack = Map<Layer, Cel | Stack>;

export function flatten(file: AsepriteFile): Bitmap[] {
  const stacks = file.frames.map((frame) => stackOf(file, frame));
  const drawn = stacks.reduce((sum, stack) => sum + drawnPixels(file, stack), 0);
  if (drawn > MAX_DRAWN_PIXELS) {
    throw new Error(`its layers hold ${drawn} pixels in all; the limit is ${MAX_DRAWN_PIXELS}`);
  }
  const decode = celDecoder(file);

  function draw(stack: Stack, palette: Uint8Array): Bitmap {
    const canvas = createBitmap(file.width, file.height);
    for (const [layer, part] of bottomFirst(stack)) {
      if (part instanceof Map) {
        paint(draw(part, palette), canvas, { x: 0, y: 0 }, blenderOf(file, layer, 255));
      } else {
        const blend = blenderOf(file, layer, part.opacity);
        paint(decode(layer, part.image, palette), canvas, part, blend);
      }
    }
    return canvas;
  }
  return stacks.map((stack, index) => draw(stack, file.frames[index].palette));
}

function stackOf(file: AsepriteFile, frame: FileFrame): Stack {
  const root: Stack = new Map();
  for (const [layer, cel] of frame.cels) {
    if (!layer.visible) continue;
    let stack = root;
    for (const group of file.composesGroups ? layer.groups : []) {
      if (!stack.has(group)) stack.set(group, new Map());
      stack = stack.get(group) as Stack;
    }
    stack.set(layer, cel);
  }
  return root;
}

function drawnPixels(file: AsepriteFile, stack: Stack): number {
  let pixels = 0;
  for (const [layer, part] of stack) {
    if (part instanceof Map) {
      pixels += file.width * file.height + drawnPixels(file, part);
    } else {
      const { width, height } = celSize(file, layer, part.image);
      checkPixels(width, height);
      // A tiny cel can still be a long stream to unpack.
      pixels += Math.max(width * height, part.image.bytes.length >> 2);
    }
  }
  return pixels;
}

/** A z-index moves a cel that many layers and settles ties, but never passes the background. */
function bottomFirst(stack: Stack): [Layer, Cel | Stack][] {
  const zIndex = (part: Cel | Stack): number => (part instanceof Map ? 0 : part.zIndex);
  return [...stack].sort(
    ([a, partA], [b, partB]) =>
      Number(b.background) - Number(a.background) ||
      a.order + zIndex(partA) - (b.order + zIndex(partB)) ||
      zIndex(partA) - zIndex(partB),
  );
}

function blenderOf({ depth }: AsepriteFile, layer: Layer, celOpacity: number): Blender {
  if (depth === INDEXED) return replace;
  const substitute = depth === GREYSCALE ? GREYSCALE_MODES[layer.blend] : undefined;
  return blender(substitute ?? layer.blend, multiply(celOpacity, layer.opacity));
}

function paint(source: Bitmap, canvas: Bitmap, at: Point, blend: Blender): void {
  const right = Math.min(source.width, canvas.width - at.x);
  const bottom = Math.min(source.height, canvas.height - at.y);
  for (let y = Math.max(0, -at.y); y < bottom && right > 0; y++) {
    for (let x = Math.max(0, -at.x); x < right; x++) {
      const to = (at.y + y) * canvas.width + at.x + x;
      blend(source.data, (y * source.width + x) * 4, canvas.data, to * 4);
    }
  }
}
