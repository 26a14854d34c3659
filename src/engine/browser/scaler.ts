/**
 * Measures the host in physical pixels, fits the picture to it, and converts
 * between the page and the game.
 *
 *     game.viewport.setMode('fractional');
 *     const { x, y } = game.viewport.toNative(event.clientX, event.clientY);
 */
import { checkFinite } from '../base/checks';
import type { Point, Rect, Size } from '../base/geometry';
import { fitOptions, fitPicture, hasNoBars, type FitOptions, type ScaleMode } from '../core/fit';
import type { Edges } from '../draw/viewports';
import type { Output } from '../render/gpu/presenter';
import { addElement, type Stage } from './stage';

/** How the picture sits in its host. */
export interface GameViewport {
  /** The native size. */
  readonly width: number;
  readonly height: number;
  /** In physical pixels, within the host. */
  readonly picture: Rect;
  /** The width of each bar, in physical pixels. */
  readonly bars: Edges;
  /** The middle of the picture, in physical pixels. */
  readonly center: Point;
  /** Physical pixels to one native pixel. */
  readonly scale: Point;
  readonly mode: ScaleMode;
  setMode(mode: ScaleMode): void;
  /** Fixes the factor of `adaptive` mode; `undefined` frees it. */
  setZoom(zoom: number | undefined): void;
  /** Changes the native size; in `adaptive` mode, the least that it can be. */
  setSize(width: number, height: number): void;
  /** From an event's client coordinates to native pixels, unrounded. */
  toNative(clientX: number, clientY: number): Point;
  /** From native pixels to client coordinates, unrounded. */
  toClient(x: number, y: number): Point;
}

export interface Scaler extends GameViewport {
  readonly output: Output;
  /** The part of the host that no notch covers, in physical pixels. */
  readonly safe: Rect;
  /** Called after each change, before the next paint. */
  onChange: () => void;
  /** Enlarges the picture about a native point, for inspecting pixels. */
  magnify(factor: number, about: Point): void;
  /** Takes the options that differ between two definitions. */
  redefine(before: Partial<FitOptions>, after: Partial<FitOptions>): void;
  /** Call on each frame: not every browser reports every change of density. */
  checkDensity(): void;
}

export function createScaler(
  { root, canvas, fillsWindow, allows }: Stage,
  given: Partial<FitOptions>,
  signal: AbortSignal,
): Scaler {
  const own = fitOptions(given);
  let options = own;
  let ratio = devicePixelRatio;
  let css: Size = { width: root.clientWidth, height: root.clientHeight };
  let magnifier = { factor: 1, x: 0, y: 0 };
  let deviceBox: Size | undefined;
  const probes = ['left top', 'right bottom'].map((sides) => {
    const [across, down] = sides.split(' ').map((side) => `env(safe-area-inset-${side},0px)`);
    return addElement(
      root,
      'div',
      `position:absolute;visibility:hidden;width:${across};height:${down}`,
    );
  });

  /** `isExact` if the browser has said so itself. */
  function hostSize(): Size & { isExact: boolean } {
    const width = css.width * ratio;
    const height = css.height * ratio;
    // Under device emulation the box is in CSS pixels, and Safari has none.
    const trusted =
      deviceBox &&
      Math.max(Math.abs(deviceBox.width - width), Math.abs(deviceBox.height - height)) <= 1.5;
    const size = trusted ? deviceBox! : { width: Math.round(width), height: Math.round(height) };
    return { ...size, isExact: Boolean(trusted) };
  }

  /** Its padding is the bars, so that its box is always the host's, and takes the pointer there too. */
  function placeCanvas(host: Size, { x, y, width, height }: Rect, isExact: boolean): void {
    const css = (pixels: number): string => `${pixels / ratio}px`;
    const bars = [y, host.width - x - width, host.height - y - height, x];
    const isBare = isExact && bars.every((bar) => bar === 0);
    canvas.style.padding = bars.map(css).join(' ');
    canvas.style.width = isBare ? '100%' : css(width);
    canvas.style.height = isBare ? '100%' : css(height);
  }

  function safeRect({ width, height }: Size): Rect {
    const reachesEdges = fillsWindow || document.fullscreenElement?.contains(root);
    const inset = (cssPixels: number): number => (reachesEdges ? Math.ceil(cssPixels * ratio) : 0);
    const x = inset(probes[0].offsetWidth);
    const y = inset(probes[0].offsetHeight);
    return {
      x,
      y,
      width: Math.max(0, width - x - inset(probes[1].offsetWidth)),
      height: Math.max(0, height - y - inset(probes[1].offsetHeight)),
    };
  }

  function refit(changes?: Partial<FitOptions>): void {
    const wanted = fitOptions({ ...options, ...changes });
    options = allows('bars') ? wanted : { ...wanted, scale: hasNoBars(own) ? own.scale : 'expand' };
    ratio = devicePixelRatio;
    const { isExact, ...host } = hostSize();
    const safe = safeRect(host);
    const { width, height, picture } = fitPicture(safe, options);
    picture.x +=
      safe.x - Math.round(((magnifier.factor - 1) * magnifier.x * picture.width) / width);
    picture.y +=
      safe.y - Math.round(((magnifier.factor - 1) * magnifier.y * picture.height) / height);
    picture.width *= magnifier.factor;
    picture.height *= magnifier.factor;
    const isCropped = isExact && magnifier.factor === 1;
    placeCanvas(host, isCropped ? picture : { x: 0, y: 0, ...host }, isExact);
    Object.assign(scaler, {
      width,
      height,
      picture,
      safe,
      output: { ...host, picture, isCropped },
      mode: options.scale,
      scale: { x: picture.width / width, y: picture.height / height },
      center: { x: picture.x + picture.width / 2, y: picture.y + picture.height / 2 },
      bars: {
        left: picture.x,
        top: picture.y,
        right: host.width - picture.x - picture.width,
        bottom: host.height - picture.y - picture.height,
      },
    });
    scaler.onChange();
  }

  /** Along one axis: where the picture starts in the client, and client pixels to a native one. */
  function mapping(axis: 'x' | 'y', box: DOMRect): [number, number] {
    const side = axis === 'x' ? 'width' : 'height';
    const physical = scaler.output[side];
    // The browser paints the canvas on whole physical pixels, unless a transform scales it.
    const snapped = Math.abs(box[side] * ratio - physical) <= 1.5;
    const unit = snapped ? 1 / ratio : box[side] / physical;
    const start = snapped ? Math.round(box[axis] * ratio) / ratio : box[axis];
    return [start + scaler.picture[axis] * unit, scaler.scale[axis] * unit || 1];
  }

  const scaler = {
    onChange() {},
    checkDensity() {
      if (ratio !== devicePixelRatio) refit();
    },
    magnify(factor, about) {
      magnifier = { factor, ...about };
      refit();
    },
    redefine(before, after) {
      const [was, now] = [before, after].map((one) => Object.entries(fitOptions(one)));
      refit(Object.fromEntries(now.filter(([, value], at) => value !== was[at][1])));
    },
    setMode: (scale) => refit({ scale }),
    setZoom: (zoom) => refit({ zoom }),
    setSize: (width, height) => refit({ width, height }),
    toNative(clientX, clientY) {
      checkFinite('clientX', clientX);
      checkFinite('clientY', clientY);
      const box = canvas.getBoundingClientRect();
      const [[left, wide], [top, high]] = [mapping('x', box), mapping('y', box)];
      return { x: (clientX - left) / wide, y: (clientY - top) / high };
    },
    toClient(x, y) {
      checkFinite('x', x);
      checkFinite('y', y);
      const box = canvas.getBoundingClientRect();
      const [[left, wide], [top, high]] = [mapping('x', box), mapping('y', box)];
      return { x: left + x * wide, y: top + y * high };
    },
  } as Scaler;

  function measure(entries: ResizeObserverEntry[]): void {
    const entry = entries.find(({ target }) => target === root);
    if (entry) {
      const box = entry.devicePixelContentBoxSize?.[0];
      css = entry.contentRect;
      deviceBox = box && { width: box.inlineSize, height: box.blockSize };
    }
    refit();
  }
  // Zooming changes the CSS size alone, and moving to another monitor the physical size alone.
  const observers = [new ResizeObserver(measure), new ResizeObserver(measure)];
  for (const element of [root, ...probes]) observers[0].observe(element);
  if ('devicePixelContentBoxSize' in ResizeObserverEntry.prototype) {
    observers[1].observe(root, { box: 'device-pixel-content-box' });
  }
  signal.addEventListener('abort', () => observers.forEach((observer) => observer.disconnect()));
  refit();
  return scaler;
}
