/** Paints a touch control on its own canvas, in the game's sprites or as a disc of whole pixels. */
import type { Library } from '../../assets/library';
import type { AtlasFrame } from '../../assets/sprite';
import type { Point } from '../../base/geometry';
import { layoutText } from '../../draw/text-layout';
import type { TouchControl } from '../../input/touch';

/** Where the pictures are. */
export interface TouchArt {
  library: Library;
  page(id: number): ImageBitmap;
}

/** The side of one of the default look's pixels, in CSS pixels. */
const PIXEL = 2;
// A light rim around a dark face shows on any picture.
const RIM = '#f4f1e4a0';
const FACE = '#1a1c2c70';
const HELD_FACE = '#9fb0cf90';

export function labelOn(control: TouchControl): string {
  return control.label ?? ('button' in control && !control.sprite ? control.button : '');
}

/** `lean` is how far the thumb is from the middle, up to 1, or undefined if there is none. */
export function paintControl(
  canvas: HTMLCanvasElement,
  control: TouchControl,
  { library, page }: TouchArt,
  lean: Point | undefined,
): void {
  const pen = canvas.getContext('2d')!;
  const { width: size } = canvas;
  const pixel = Math.round(PIXEL * devicePixelRatio) || 1;
  const middle = { x: size >> 1, y: size >> 1 };
  const travel = (along = 0): number =>
    (size >> 1) + pixel * Math.round((along * size) / 4 / pixel);
  const thumb = { x: travel(lean?.x), y: travel(lean?.y) };
  const face = lean ? HELD_FACE : FACE;

  function drawFrame(frame: AtlasFrame, at: Point, scale: number): void {
    const { x, y, width, height } = frame;
    const [left, top] = [at.x + frame.left * scale, at.y + frame.top * scale].map(Math.floor);
    pen.drawImage(page(frame.page), x, y, width, height, left, top, width * scale, height * scale);
  }

  /** Returns its scale: by default the largest whole one that fits, unless that is much too small. */
  function drawSprite(key: string, at: Point, given?: number): number {
    const { frames, width, height } = library.sprite(key);
    const room = (at === middle ? size : size / 2) / Math.max(width, height);
    const scale = given ?? (Math.floor(room) >= 0.7 * room ? Math.floor(room) : room);
    const corner = { x: at.x - (width * scale) / 2, y: at.y - (height * scale) / 2 };
    drawFrame(frames[lean && frames.length > 1 ? 1 : 0], corner, scale);
    return scale;
  }

  /** A disc, or a d-pad's cross. */
  function drawShape(at: Point, diameter: number, fill: string, isCross = false): void {
    const radius = Math.floor(diameter / pixel / 2);
    const isIn = (x: number, y: number): boolean =>
      Math.hypot(x, y) <= radius && (!isCross || Math.min(Math.abs(x), Math.abs(y)) < 0.4 * radius);
    for (let y = 0.5 - radius; y < radius; y++) {
      for (let x = 0.5 - radius; x < radius; x++) {
        if (!isIn(x, y)) continue;
        pen.fillStyle = isIn(Math.abs(x) + 1, y) && isIn(x, Math.abs(y) + 1) ? fill : RIM;
        pen.fillRect(at.x + (x - 0.5) * pixel, at.y + (y - 0.5) * pixel, pixel, pixel);
      }
    }
  }

  function drawLabel(at: Point, room: number): void {
    const { lines, width, height } = layoutText(library.font(), labelOn(control));
    const scale = Math.max(1, Math.min(pixel, Math.floor(room / width)));
    const corner = { x: at.x - (width * scale) / 2, y: at.y - (height * scale) / 2 };
    for (const { glyph, x } of lines[0].glyphs) {
      drawFrame(glyph.frame, { x: corner.x + x * scale, y: corner.y }, scale);
    }
  }

  pen.clearRect(0, 0, size, size);
  pen.imageSmoothingEnabled = false;
  const isButton = 'button' in control;
  const scale = control.sprite ? drawSprite(control.sprite, middle) : undefined;
  if (!scale) drawShape(middle, size, isButton ? face : FACE, 'dpad' in control);
  if (control.knob) drawSprite(control.knob, thumb, scale);
  else if (!isButton && !scale) drawShape(thumb, size * ('dpad' in control ? 0.3 : 0.5), face);
  drawLabel(isButton ? middle : thumb, (isButton ? size : size / 2) - 5 * pixel);
}
