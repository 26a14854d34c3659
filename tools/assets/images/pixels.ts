/**
 * `name.pixels`: a sprite as text. A row has no space in it, and every other kind of line has, so any
 * other character can be a letter.
 *
 *     r #b13e53
 *     tag walk 80ms
 *     .rr.
 *     r..r
 */
import { MAX_SIDE } from '../../../src/engine/assets/sprite.ts';
import { lettersOf } from '../../../src/engine/assets/tile-layer.ts';
import { DEFAULT_DURATION, type ImportedSprite } from '../imported.ts';
import { createBitmap, MAX_FRAMES, type Bitmap } from './bitmap.ts';

const COLOR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const CLEAR = '.';

/** RGBA, by letter. */
type Colors = Map<string, Buffer>;

interface Row {
  line: number;
  text: string;
}

interface TagLine {
  line: number;
  name: string;
  duration: number;
  frames: number[];
  loops: boolean;
}

function fail(line: number, problem: string): never {
  throw new Error(`line ${line}: ${problem}`);
}

function addColor(colors: Colors, line: number, words: string[]): void {
  const [letter, color] = words;
  if (words.length > 2 || lettersOf(letter).length > 1 || lettersOf(color).length === 1) {
    fail(
      line,
      'a row has no spaces (a dot is a clear pixel), a colour is as "r #b13e53", and a tag as "tag walk"',
    );
  }
  if (!COLOR.test(color)) fail(line, `"${color.slice(0, 20)}" is not a colour such as #b13e53`);
  if (letter === CLEAR) fail(line, 'a dot is always clear; choose another letter');
  if (colors.has(letter)) fail(line, `"${letter}" has a colour already`);
  const digits = color.length < 7 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
  colors.set(letter, Buffer.from(digits.padEnd(8, 'f'), 'hex'));
}

function tagOf(line: number, [, name, ...options]: string[]): TagLine {
  const tag = { line, name, duration: DEFAULT_DURATION, frames: [], loops: true };
  for (const option of options) {
    if (/^once$/i.test(option)) tag.loops = false;
    else if (/^[1-9]\d{0,5}ms$/i.test(option)) tag.duration = parseInt(option);
    else {
      fail(
        line,
        `after a tag's name come only "once" and a time such as 80ms, not "${option.slice(0, 20)}"`,
      );
    }
  }
  return tag;
}

function bitmapOf(rows: Row[], colors: Colors, first: Bitmap | undefined): Bitmap {
  const [{ line, text }] = rows;
  const { width, height } = first ?? { width: lettersOf(text).length, height: rows.length };
  if (Math.max(width, height) > MAX_SIDE) {
    fail(line, `a frame is over the limit of ${MAX_SIDE} pixels a side`);
  }
  if (rows.length !== height) {
    fail(line, `this frame's height is ${rows.length}, and the first one's is ${height}`);
  }
  const bitmap = createBitmap(width, height);
  rows.forEach(({ line, text }, y) => {
    const letters = lettersOf(text);
    if (text.startsWith('//') && !colors.has('/')) fail(line, 'a comment needs a space after //');
    if (letters.length !== width) {
      fail(line, `this row has ${letters.length} pixels, and the first has ${width}`);
    }
    letters.forEach((letter, x) => {
      if (letter === CLEAR) return;
      const color =
        colors.get(letter) ??
        fail(line, `"${letter}" has no colour; add a line such as "${letter} #b13e53"`);
      bitmap.data.set(color, 4 * (y * width + x));
    });
  });
  return bitmap;
}

export function readPixels(source: string): ImportedSprite {
  const colors: Colors = new Map();
  const tags = new Map<string, TagLine>();
  const frames: Row[][] = [];
  const durations: number[] = [];
  let tag: TagLine | undefined;
  let isInFrame = false;
  for (const [at, written] of source
    .normalize()
    .split(/\r\n?|\n/)
    .entries()) {
    const [line, text] = [at + 1, written.trim().split(/\s+\/\//)[0]];
    const words = text.split(/\s+/);
    if (text === '') isInFrame = false;
    else if (words.length === 1) {
      if (!isInFrame) {
        if (frames.length === MAX_FRAMES) {
          fail(line, `it is over the limit of ${MAX_FRAMES} frames`);
        }
        tag?.frames.push(frames.length);
        frames.push([]);
        durations.push(tag?.duration ?? DEFAULT_DURATION);
      }
      isInFrame = true;
      frames.at(-1)!.push({ line, text });
    } else if (words[0].toLowerCase() === 'tag') {
      tag = tagOf(line, words);
      if (tags.has(tag.name)) fail(line, `there is a tag "${tag.name}" already`);
      tags.set(tag.name, tag);
      isInFrame = false;
    } else if (words[0] !== '//') addColor(colors, line, words);
  }
  for (const { line, name, frames } of tags.values()) {
    if (frames.length === 0) fail(line, `the tag "${name}" has no frame after it`);
  }
  if (frames.length === 0) throw new Error('it has no row of pixels yet');
  const first = bitmapOf(frames[0], colors, undefined);
  return {
    frames: [first, ...frames.slice(1).map((rows) => bitmapOf(rows, colors, first))],
    durations,
    tags: Object.fromEntries(
      [...tags].map(([name, { frames, loops }]) => [name, { frames, loops }]),
    ),
    slices: {},
  };
}
