/**
 * The blend modes of the W3C's "Compositing and Blending", and three more, rounded where Aseprite
 * rounds them so that the bytes come out the same.
 */
type Colour = number[];
type Mix = (back: Colour, front: Colour) => Colour;

/** Lays the pixel at byte `from` of `source` over the one at byte `to` of `target`. */
export type Blender = (source: Uint8Array, from: number, target: Uint8Array, to: number) => void;

/** a * b / 255, rounded. */
export function multiply(a: number, b: number): number {
  const product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

function divide(a: number, b: number): number {
  if (a === 0) return 0;
  return a >= b ? 255 : Math.floor((a * 255 + (b >> 1)) / b);
}

function screen(back: number, front: number): number {
  return back + front - multiply(back, front);
}

function hardLight(back: number, front: number): number {
  return front < 128 ? multiply(back, front * 2) : screen(back, front * 2 - 255);
}

function softLight(backByte: number, frontByte: number): number {
  const [back, front] = [backByte / 255, frontByte / 255];
  const lifted = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : Math.sqrt(back);
  const change =
    front <= 0.5 ? (2 * front - 1) * back * (1 - back) : (2 * front - 1) * (lifted - back);
  return Math.round((back + change) * 255);
}

function luminosity([red, green, blue]: Colour): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function saturation(colour: Colour): number {
  return Math.max(...colour) - Math.min(...colour);
}

function withLuminosityOf(model: Colour, colour: Colour): Colour {
  const shift = luminosity(model) - luminosity(colour);
  let result = colour.map((value) => value + shift);
  const [grey, low, high] = [luminosity(result), Math.min(...result), Math.max(...result)];
  if (low < 0) result = result.map((value) => grey + ((value - grey) * grey) / (grey - low));
  if (high > 1) {
    result = result.map((value) => grey + ((value - grey) * (1 - grey)) / (high - grey));
  }
  return result;
}

function withSaturationOf(model: Colour, colour: Colour): Colour {
  const [low, range, wanted] = [Math.min(...colour), saturation(colour), saturation(model)];
  return colour.map((value) => (range > 0 ? ((value - low) * wanted) / range : 0));
}

function eachChannel(mix: (back: number, front: number) => number): Mix {
  return (back, front) => back.map((value, channel) => mix(value, front[channel]));
}

/** For mixes that work on channels from 0 to 1. */
function wholeColour(mix: Mix): Mix {
  const toUnit = (colour: Colour): Colour => colour.map((value) => value / 255);
  return (back, front) => mix(toUnit(back), toUnit(front)).map((value) => Math.trunc(value * 255));
}

/** In the order that files number them. */
const MIXES = {
  normal: undefined,
  multiply: eachChannel(multiply),
  screen: eachChannel(screen),
  overlay: eachChannel((back, front) => hardLight(front, back)),
  darken: eachChannel(Math.min),
  lighten: eachChannel(Math.max),
  colorDodge: eachChannel((back, front) => divide(back, 255 - front)),
  colorBurn: eachChannel((back, front) => 255 - divide(255 - back, front)),
  hardLight: eachChannel(hardLight),
  softLight: eachChannel(softLight),
  difference: eachChannel((back, front) => Math.abs(back - front)),
  exclusion: eachChannel((back, front) => back + front - 2 * multiply(back, front)),
  hue: wholeColour((back, front) => withLuminosityOf(back, withSaturationOf(back, front))),
  saturation: wholeColour((back, front) => withLuminosityOf(back, withSaturationOf(front, back))),
  color: wholeColour(withLuminosityOf),
  luminosity: wholeColour((back, front) => withLuminosityOf(front, back)),
  addition: eachChannel((back, front) => Math.min(back + front, 255)),
  subtract: eachChannel((back, front) => Math.max(back - front, 0)),
  divide: eachChannel(divide),
};

export type BlendMode = keyof typeof MIXES;
export const BLEND_MODES = Object.keys(MIXES) as BlendMode[];

/** What Aseprite draws in place of these modes in a greyscale sprite. */
export const GREYSCALE_MODES: Partial<Record<BlendMode, BlendMode>> = {
  hue: 'normal',
  saturation: 'normal',
  color: 'normal',
  luminosity: 'normal',
  addition: 'exclusion',
};

export function blender(mode: BlendMode, opacity: number): Blender {
  const mix = MIXES[mode];
  return (source, from, target, to) => {
    const frontAlpha = multiply(source[from + 3], opacity);
    if (frontAlpha === 0) return;
    const backAlpha = target[to + 3];
    const alpha = screen(backAlpha, frontAlpha);
    const mixed = backAlpha > 0 ? mix?.(colourAt(target, to), colourAt(source, from)) : undefined;
    for (let channel = 0; channel < 3; channel++) {
      const back = target[to + channel];
      let value = back + Math.trunc(((source[from + channel] - back) * frontAlpha) / alpha);
      if (mixed) {
        // The mode counts for as much as there is a backdrop, then for as much as both overlap.
        const full = back + Math.trunc(((mixed[channel] - back) * frontAlpha) / alpha);
        value += multiply(full - value, backAlpha);
        value += multiply(full - value, multiply(backAlpha, frontAlpha));
      }
      target[to + channel] = value;
    }
    target[to + 3] = alpha;
  };
}

/** Indexed sprites export as indices, so a pixel replaces the one below it, whatever its layer. */
export const replace: Blender = (source, from, target, to) => {
  if (source[from + 3] === 0) return;
  for (let channel = 0; channel < 4; channel++) target[to + channel] = source[from + channel];
};

function colourAt(pixels: Uint8Array, at: number): Colour {
  return [pixels[at], pixels[at + 1], pixels[at + 2]];
}
