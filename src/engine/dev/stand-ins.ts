/** Lets a game run before its art and sound exist: a missing sprite is a labelled box, and a missing sound is silence. */
import type { Library } from '../assets/library';
import type { Sprite } from '../assets/sprite';
import type { Size } from '../base/geometry';
import type { Textures } from '../render/gpu/textures';

const SIDE = 16;
/** The label may be wider than the box, but is cut past this many letters. */
const MAX_LETTERS = 24;
/** Above the page numbers of any pack. */
const FIRST_PAGE = 2 ** 40;

/** A box with its name across it, in the bundled font. */
function pictureOf(key: string, library: Library, textures: Textures): ImageBitmap {
  const { glyphs, lineHeight } = library.fonts.get('')!;
  const letters = [...key.split('/').at(-1)!]
    .slice(0, MAX_LETTERS)
    .map((letter) => glyphs[letter] ?? glyphs['']);
  const length = letters.reduce((sum, { advance }) => sum + advance, 0);
  const canvas = new OffscreenCanvas(Math.max(SIDE, 2 * Math.ceil(length / 2) + 2), SIDE);
  const pen = canvas.getContext('2d')!;
  const top = (SIDE - lineHeight) >> 1;
  let x = (canvas.width - length) >> 1;
  pen.fillStyle = '#ff00ff';
  pen.fillRect((canvas.width - SIDE) / 2, 0, SIDE, SIDE);
  pen.fillStyle = '#400040';
  pen.fillRect(x - 1, 3, length + 1, SIDE - 6);
  for (const { frame, advance } of letters) {
    const { width, height } = frame;
    const page = textures.pages.get(frame.page)?.color.resource as ImageBitmap;
    if (width > 0) {
      pen.drawImage(
        page,
        frame.x,
        frame.y,
        width,
        height,
        x + frame.left,
        top + frame.top,
        width,
        height,
      );
    }
    x += advance;
  }
  return canvas.transferToImageBitmap();
}

/** The same object, but that it has `value` under every name that it lacks. */
function withEvery<T extends object>(object: T, value: unknown): T {
  return new Proxy(object, {
    get: (_, name) =>
      name in object || typeof name === 'symbol' ? Reflect.get(object, name) : value,
    getOwnPropertyDescriptor: (_, name) =>
      Reflect.getOwnPropertyDescriptor(object, name) ?? { value, configurable: true },
  });
}

/** It has any frame, tile, tag or slice that is asked for. */
function spriteOf(page: number, { width, height }: Size): Sprite {
  const [left, size] = [(SIDE - width) / 2, { width: SIDE, height: SIDE }];
  const frame = {
    page,
    x: 0,
    y: 0,
    width,
    height,
    left,
    top: 0,
    fullWidth: SIDE,
    fullHeight: SIDE,
  };
  const whole = [{ frame: 0, x: 0, y: 0, ...size, pivot: { x: SIDE / 2, y: SIDE } }];
  return {
    ...size,
    frames: withEvery([frame], frame),
    durations: [100],
    tags: withEvery({}, { frames: [0], loops: true }),
    slices: withEvery({ whole }, whole),
  };
}

/** `tell` is given a sentence for each, once. With no `textures`, as under Node, nothing is painted. */
export function standIns(
  library: Library,
  textures: Textures | undefined,
  tell: (note: string) => void,
): Library['standIn'] {
  const sprites = new Map<string, Sprite>();
  const told = new Set<string>();
  let pages = 0;
  return (kind, key, explain) => {
    if (typeof key !== 'string' || (kind !== 'sprite' && kind !== 'sound')) return;
    if (!told.has(`${kind} ${key}`)) {
      told.add(`${kind} ${key}`);
      const [suggestion = ''] = / Did you mean .*\?/.exec(explain().message) ?? [];
      tell(`The ${kind} "${key}" has no file yet.${suggestion}`);
    }
    if (kind === 'sound') return [];
    if (!textures) return spriteOf(FIRST_PAGE, { width: SIDE, height: SIDE });
    // New assets free every page.
    if (!textures.pages.has(sprites.get(key)?.frames[0].page ?? NaN)) {
      const picture = pictureOf(key, library, textures);
      pages++;
      textures.addPage(FIRST_PAGE + pages, picture);
      sprites.set(key, spriteOf(FIRST_PAGE + pages, picture));
    }
    return sprites.get(key);
  };
}
