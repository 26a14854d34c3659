/** `g.text`: a quad for each glyph, on whole pixels at any alignment. */
import { Cache } from '../../base/cache';
import type { Library } from '../../assets/library';
import { frameOf, MAX_SIDE, type AtlasFrame, type Font } from '../../assets/sprite';
import { checkNumber, checkOneOf, checkPoint, checkRange, checkWhole } from '../../base/checks';
import { packColor } from '../../base/color';
import type { Point } from '../../base/geometry';
import { sin } from '../../base/portable';
import { nextRandom } from '../../base/random';
import type { Text, TextOptions, TextRun } from '../../draw/draw';
import { layoutText, plainText, runsOf, type TextLayout } from '../../draw/text-layout';
import { Batch } from './batch';
import { THING_KINDS } from './motion';

const FRAMES_BETWEEN_SWEEPS = 120;
const ALIGNMENTS = { left: 0, center: 0.5, right: 1 };
const ALIGNMENT_NAMES = Object.keys(ALIGNMENTS);
/** Where the text is drawn. An outline is the text again at each neighbouring pixel, underneath. */
const IN_PLACE = [{ x: 0, y: 0 }];
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
const OUTLINED = [...AROUND.filter(({ x, y }) => x !== 0 || y !== 0), ...IN_PLACE];

/** Remembers how each text is laid out, for as long as it is drawn. */
export class TextLayouts {
  private readonly cache = new Cache<string, { font?: Font; width?: number; layout?: TextLayout }>(
    () => ({}),
  );
  private frames = 0;

  get(font: Font, text: string, width: number | undefined): TextLayout {
    const known = this.cache.get(text);
    if (known.font !== font || known.width !== width) {
      Object.assign(known, { font, width, layout: layoutText(font, text, width) });
    }
    return known.layout!;
  }

  countFrame(): void {
    this.frames++;
    if (this.frames % FRAMES_BETWEEN_SWEEPS === 0) this.cache.sweep();
  }
}

/** In radians: how fast a wave goes on each tick, and how far behind each letter is. */
const WAVE_SPEED = 0.15;
const WAVE_SPREAD = 0.6;
const TICKS_PER_SHAKE = 3;

/** How far a letter is from its place. */
function offsetOf({ wave = 0, shake = 0 }: TextRun, index: number, tick: number): Point {
  checkRange('wave', wave, 0, MAX_SIDE);
  checkRange('shake', shake, 0, MAX_SIDE);
  const stream = { seed: Math.floor(tick / TICKS_PER_SHAKE) * MAX_SIDE + index };
  const tremble = (): number => Math.round(shake * (2 * nextRandom(stream) - 1));
  const bob = Math.round(wave * sin(tick * WAVE_SPEED - index * WAVE_SPREAD));
  return { x: tremble(), y: tremble() + bob };
}

export function addText(
  batch: Batch,
  layouts: TextLayouts,
  library: Library,
  tick: number,
  text: Text,
  at: Point,
  options: TextOptions,
): void {
  const {
    color = 0xffffff,
    alpha,
    align = 'left',
    width,
    outline,
    scale = 1,
    reveal = Infinity,
  } = options;
  checkPoint('at', at);
  checkWhole('scale', scale, 1, 256);
  checkOneOf('align', align, ALIGNMENT_NAMES);
  checkNumber('width', width ?? 0);
  checkNumber('reveal', reveal);
  const font = library.font(options.font);
  const plain = plainText(text);
  const runs = runsOf(text);
  const room = width && width / scale;
  const { lines } = runs.some((run) => run && 'sprite' in run)
    ? layoutText(font, text, room, library)
    : layouts.get(font, plain, room);
  const { quads } = batch;
  const first = quads.count;
  const x = Math.round(at.x);
  const y = Math.round(at.y);

  function addGlyph(frame: AtlasFrame, across: number, down: number, ink: number): void {
    if (scale === 1) return quads.frame(frame, x + across, y + down, ink);
    quads.frame(frame, across, down, ink);
    quads.transformLast(x, y, scale, scale, 0);
  }

  for (const shift of outline === undefined ? IN_PLACE : OUTLINED) {
    const isOutline = shift.x !== 0 || shift.y !== 0;
    const paint = packColor(isOutline ? outline! : color, alpha);
    for (const line of lines) {
      const left = shift.x - Math.floor(line.width * ALIGNMENTS[align]);
      const top = shift.y + line.top;
      for (const { glyph, x: pen, index } of line.glyphs) {
        if (index + 1 > reveal) break;
        const run = runs[index];
        if (!run) {
          batch.use(glyph.frame.page);
          addGlyph(glyph.frame, left + pen, top, paint);
          continue;
        }
        const offset = offsetOf(run, index, tick);
        const isSprite = 'sprite' in run;
        const frame = isSprite ? frameOf(library.sprite(run.sprite), run.frame ?? 0) : glyph.frame;
        const ink = packColor(run.color ?? (isSprite ? 0xffffff : color), alpha);
        batch.use(
          frame.page,
          'normal',
          isSprite && isOutline ? { flash: outline, frame } : undefined,
        );
        const down = top + offset.y + (isSprite ? glyph.frame.top : 0);
        addGlyph(frame, left + pen + offset.x, down, isOutline ? paint : ink);
      }
    }
  }
  if (quads.count > first) batch.track(at, THING_KINDS.text, x, y, first);
}
