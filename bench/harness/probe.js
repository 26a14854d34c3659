/* global window, HTMLCanvasElement, WebGLRenderingContext, WebGL2RenderingContext, CanvasRenderingContext2D */

/** Runs in the page before its own scripts: a fake display, draw-call counters and the stopwatch. */
export function installProbe({ realTime }) {
  const realNow = performance.now.bind(performance);
  const realFrame = window.requestAnimationFrame.bind(window);
  const probe = (window.probe = { realNow, realFrame, drawCalls: 0, primitives: 0 });

  let waiting = new Map();
  let ids = 0;
  let now = 1000;
  if (!realTime) {
    window.requestAnimationFrame = (callback) => (waiting.set(++ids, callback), ids);
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    // Some engines read this in place of the frame's timestamp.
    performance.now = () => now;
  }
  probe.frame = (hertz = 60) => {
    const due = waiting;
    waiting = new Map();
    now += 1000 / hertz;
    for (const callback of due.values()) callback(now);
  };

  const contexts = new Set();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    if (context?.readPixels) contexts.add(context);
    return context;
  };

  let muted = false;
  function count(owner, name, primitivesOf) {
    const original = owner?.[name];
    if (!original) return;
    owner[name] = function (...args) {
      probe.drawCalls++;
      probe.primitives += primitivesOf(args);
      // KAPLAY builds its atlas on a 2D canvas, so only WebGL is ever muted.
      if (!muted || owner === CanvasRenderingContext2D.prototype) original.apply(this, args);
    };
  }
  const TRIANGLES = 4;
  const shapes = (mode, vertices, instances = 1) =>
    instances * (mode === TRIANGLES ? vertices / 3 : mode > TRIANGLES ? vertices - 2 : vertices);
  function countGl(owner, suffix = '') {
    count(owner, 'drawArrays', (args) => shapes(args[0], args[2]));
    count(owner, 'drawElements', (args) => shapes(args[0], args[1]));
    count(owner, `drawArraysInstanced${suffix}`, (args) => shapes(args[0], args[2], args[3]));
    count(owner, `drawElementsInstanced${suffix}`, (args) => shapes(args[0], args[1], args[4]));
  }
  countGl(WebGL2RenderingContext.prototype);
  countGl(WebGLRenderingContext.prototype);
  const { getExtension } = WebGLRenderingContext.prototype;
  const counted = new WeakSet();
  WebGLRenderingContext.prototype.getExtension = function (name) {
    const extension = getExtension.call(this, name);
    if (extension?.drawArraysInstancedANGLE && !counted.has(extension)) {
      counted.add(extension);
      countGl(extension, 'ANGLE');
    }
    return extension;
  };
  for (const name of ['drawImage', 'fillRect', 'fillText', 'strokeText', 'fill', 'stroke'])
    count(CanvasRenderingContext2D.prototype, name, () => 1);

  const pixel = new Uint8Array(4);
  /** Waits until all that was asked of WebGL is drawn. */
  probe.sync = () => {
    for (const gl of contexts) {
      if (!gl.canvas.isConnected || gl.isContextLost()) continue;
      const target = gl.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER;
      const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING);
      if (bound) gl.bindFramebuffer(target, null);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      if (bound) gl.bindFramebuffer(target, bound);
    }
  };

  /** Runs frames until the page sets `window.ready`, since some engines load by them. */
  probe.untilReady = async (mute = false) => {
    muted = mute;
    while (!window.ready) {
      await new Promise((later) => setTimeout(later, 4));
      probe.frame();
    }
    muted = false;
  };

  /**
   * Times frames for `seconds`, but no fewer than `least` and no more than `most`. Each starts with
   * the GPU idle, so `main` holds no waiting for the last. `mute` drops the draw calls, which lets
   * a warm-up run enough frames for the optimising compiler.
   */
  probe.measure = async ({ seconds = 0.3, least = 2, most = 120, hertz, mute = false } = {}) => {
    const [main, whole] = [[], []];
    probe.sync();
    probe.drawCalls = probe.primitives = 0;
    muted = mute;
    const end = realNow() + 1000 * seconds;
    while (main.length < least || (main.length < most && realNow() < end)) {
      const start = realNow();
      probe.frame(hertz);
      // What the frame left to promises is its work too.
      await null;
      main.push(realNow() - start);
      if (!mute || main.length % 16 === 0 || main.at(-1) > 2) probe.sync();
      whole.push(realNow() - start);
    }
    muted = false;
    probe.sync();
    const [drawCalls, primitives] = [probe.drawCalls / main.length, probe.primitives / main.length];
    return { main, whole, drawCalls, primitives };
  };
}
