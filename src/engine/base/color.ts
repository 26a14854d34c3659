/** Colours are numbers, 0xRRGGBB. These give them in the forms that shaders and pages need. */
import { checkColor, checkFinite } from './checks.ts';

/** Red, green and blue, each from 0 to 255. */
export function channelsOf(color: number): [number, number, number] {
  return [(color >> 16) & 255, (color >> 8) & 255, color & 255];
}

/** Red, green and blue, each from 0 to 1. */
export function glslColor(color: number): [number, number, number] {
  const channels = channelsOf(color);
  return [channels[0] / 255, channels[1] / 255, channels[2] / 255];
}

export function cssColor(color: number): string {
  return `rgb(${channelsOf(color).join()})`;
}

/** A colour and an alpha as the four bytes of a vertex. It runs for each sprite, so it makes no list. */
export function packColor(color: number, alpha = 1): number {
  checkColor('color', color);
  checkFinite('alpha', alpha);
  const opacity = Math.round(255 * Math.max(0, Math.min(1, alpha)));
  return (opacity << 24) | ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
}

/** The colour that is `amount` of the way from one to another. */
export function mixColors(from: number, to: number, amount: number): number {
  checkColor('from', from);
  checkColor('to', to);
  checkFinite('amount', amount);
  const ends = channelsOf(to);
  return channelsOf(from).reduce((color, start, at) => {
    const channel = Math.round(start + (ends[at] - start) * amount);
    return (color << 8) | Math.max(0, Math.min(255, channel));
  }, 0);
}
