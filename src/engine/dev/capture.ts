/** Saves the picture as a PNG, and the last ten seconds as a GIF, from the native frame itself. */
import { download } from '../browser/files';
import { TICKS_PER_SECOND } from '../core/clock';
import type { Simulation } from '../core/simulation';
import type { Size } from '../base/geometry';
import type { DevRunner } from './dev-runner';
import { createGif } from './gif';
import { breathe, runTo } from './seek';

const GIF_TICKS = 10 * TICKS_PER_SECOND;
/** Browsers slow down a GIF that is faster than 50 frames a second. */
const TICKS_A_GIF_FRAME = 2;
/** Each is scaled by the largest whole number that keeps it within this width, or by 1. */
const WIDTHS = { png: 1920, gif: 640 };

/** The frame before scaling and screen effects, enlarged by a whole number. */
function pictureOf(
  { renderer }: DevRunner,
  { stack }: Simulation,
  { width, height }: Size,
  kind: keyof typeof WIDTHS,
): ImageData {
  const { gpu, compositor } = renderer!;
  renderer!.record(stack, { width, height }, false);
  compositor.play(renderer!.list, 0, undefined);
  gpu.bind(compositor.layers[0].surface);
  const native = new Uint32Array(width * height);
  const { gl } = gpu.renderer;
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(native.buffer));

  const scale = Math.max(1, Math.floor(WIDTHS[kind] / width));
  const image = new ImageData(width * scale, height * scale);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0, at = 0; y < image.height; y++) {
    const row = Math.floor(y / scale) * width;
    for (let x = 0; x < image.width; x++)
      pixels[at++] = native[row + Math.floor(x / scale)] | 0xff000000;
  }
  return image;
}

const nameOf = ({ timeline }: DevRunner): string =>
  `${timeline.definition.id}-${timeline.simulation.tick}`;

export async function savePng(runner: DevRunner): Promise<void> {
  const { simulation } = runner.timeline;
  const image = pictureOf(runner, simulation, simulation.outside, 'png');
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  download(`${nameOf(runner)}.png`, await canvas.convertToBlob());
}

export async function saveGif(runner: DevRunner): Promise<void> {
  const { tick: end, outside: size } = runner.timeline.simulation;
  const replay = runner.understudy();
  const start = Math.max(end - GIF_TICKS, replay.recording.checkpoints[0].tick);
  const hundredths = (tick: number): number =>
    Math.round((100 * (tick - start)) / TICKS_PER_SECOND);
  const gif = createGif();
  replay.rewind(start);
  for (let tick = start; tick < Math.max(end, start + 1); tick += TICKS_A_GIF_FRAME) {
    runner.note(`Making the GIF: ${Math.floor((100 * (tick - start)) / (end - start + 1))}%`);
    await runTo(replay, tick);
    // A GIF counts in hundredths of a second, so delays of 3, 4 and 3 keep time.
    gif.add(
      pictureOf(runner, replay.simulation, size, 'gif'),
      hundredths(tick + TICKS_A_GIF_FRAME) - hundredths(tick),
    );
    await breathe();
  }
  download(`${nameOf(runner)}.gif`, gif.finish());
  runner.note(
    gif.exact
      ? 'Saved the GIF.'
      : 'Saved the GIF. Some frames had over 255 colours, and took the nearest.',
  );
}
