/** Saves the picture as a PNG, and the last ten seconds as a GIF. */
import type { Size } from '../base/geometry';
import { download } from '../browser/files';
import { Runner } from '../browser/runner';
import { TICKS_PER_SECOND } from '../core/clock';
import { Simulation } from '../core/simulation';
import { createTexture } from '../render/gpu/device';
import { createGif } from './gif';
import { skipTo, yieldToPage } from './seek';
import { DevSession } from './session';

const GIF_TICKS = 10 * TICKS_PER_SECOND;
const MIN_GIF_TICKS = 10;
/** Browsers slow down a GIF that is faster than 50 frames a second. */
const TICKS_PER_GIF_FRAME = 2;
/** Each is scaled by the largest whole number that keeps it within this width, or by 1. */
const PNG_WIDTH = 1920;
const GIF_WIDTH = 640;

/** The frame at a whole scale, without screen effects. */
function pictureOf(
  { renderer, recorder }: Runner,
  { stack, drawOver }: Simulation,
  size: Size,
  maxWidth: number,
): ImageData {
  const { gpu, compositor, presenter } = renderer!;
  const { gl } = gpu.renderer;
  const scale = Math.max(1, Math.floor(maxWidth / size.width));
  const [width, height] = [size.width * scale, size.height * scale];
  const frame = recorder.record(stack, size, false, drawOver);
  const target = createTexture({ width, height });
  renderer!.take(frame);
  const picture = { x: 0, y: 0, width, height };
  presenter.show(compositor.compose(frame, 0), { width, height, picture, target });
  const upsideDown = new Uint32Array(width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(upsideDown.buffer));
  gpu.bind([]);
  target.destroy();
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; y++) {
    const row = (height - 1 - y) * width;
    for (let x = 0; x < width; x++) pixels[y * width + x] = upsideDown[row + x] | 0xff000000;
  }
  return image;
}

const nameOf = ({ runner, simulation }: DevSession): string =>
  `${runner.definition.id}-${simulation.tick}`;

export async function savePng(session: DevSession): Promise<void> {
  const { runner, simulation } = session;
  const image = pictureOf(runner, simulation, simulation.outside, PNG_WIDTH);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  download(`${nameOf(session)}.png`, await canvas.convertToBlob());
}

export async function saveGif(session: DevSession): Promise<void> {
  const { runner, timeline } = session;
  const { tick: end, outside: size } = session.simulation;
  const start = Math.max(end - GIF_TICKS, timeline.recording.checkpoints[0].tick);
  if (end - start < MIN_GIF_TICKS) {
    return session.note(
      'There is nothing to make a GIF of yet. The recording starts afresh at an edit.',
    );
  }
  const replay = timeline.fork(timeline.recording, {}, start);
  // A GIF counts in hundredths of a second, so delays of 3, 4 and 3 keep time.
  const hundredths = (tick: number): number =>
    Math.round((100 * (tick - start)) / TICKS_PER_SECOND);
  const gif = createGif();
  for (let tick = start; tick < end; tick += TICKS_PER_GIF_FRAME) {
    session.note(`Making the GIF: ${Math.floor((100 * (tick - start)) / (end - start + 1))}%`);
    await skipTo(replay, tick);
    gif.add(
      pictureOf(runner, replay.simulation, size, GIF_WIDTH),
      hundredths(tick + TICKS_PER_GIF_FRAME) - hundredths(tick),
    );
    await yieldToPage();
  }
  replay.close();
  download(`${nameOf(session)}.gif`, gif.finish());
  const seconds = ((end - start) / TICKS_PER_SECOND).toFixed(1);
  const notes = [
    'Saved the GIF.',
    end - start < GIF_TICKS ? `The recording goes back only ${seconds} seconds.` : '',
    gif.exact ? '' : 'Some frames had over 255 colours, and took the nearest.',
  ];
  session.note(notes.filter(Boolean).join(' '));
}
