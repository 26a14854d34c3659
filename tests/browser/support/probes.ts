// Functions that run in the page before its own scripts.

/** Replaces the display: `runFrames(count, hertz)` and `runFrame(milliseconds)` drive the game. */
export function fakeDisplay() {
  let waiting = new Map();
  let ids = 0;
  let now = 1000;
  window.realFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => (waiting.set(++ids, callback), ids);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.waitingFrames = () => waiting.size;
  window.runFrame = (milliseconds = 1000 / 60, stamp = (time) => time) => {
    const due = waiting;
    waiting = new Map();
    now += milliseconds;
    for (const callback of due.values()) callback(stamp(now));
  };
  window.runFrames = (count = 1, hertz = 60) => {
    for (let frame = 0; frame < count; frame++) window.runFrame(1000 / hertz);
  };
  window.sendKey = (type, code, more) =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent(type, { code, bubbles: true, cancelable: true, ...more }),
    );
  window.dropFile = (text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'dropped'));
    document
      .querySelector('canvas')
      .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  };
  window.setHidden = (hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  };
}

/** Counts live WebGL objects in `live`, and draw calls in `drawCalls`. */
export function countGl() {
  const { prototype } = WebGL2RenderingContext;
  const after = (name, note) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      const result = original.apply(this, args);
      note(result, ...args);
      return result;
    };
  };
  const objects = {};
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'VertexArray', 'Program']) {
    const alive = (objects[kind] = new Set());
    after(`create${kind}`, (object) => alive.add(object));
    after(`delete${kind}`, (_, object) => alive.delete(object));
  }
  window.drawCalls = 0;
  for (const name of ['drawElements', 'drawArrays']) after(name, () => window.drawCalls++);
  window.afterGl = after;
  window.forgetGl = () => Object.values(objects).forEach((alive) => alive.clear());
  window.live = () =>
    Object.fromEntries(Object.entries(objects).map(([kind, set]) => [kind, set.size]));
}

/** Stands in for the Gamepad API: `plugPad(index)` returns a pad to change, listed in `pads`. */
export function fakePads() {
  window.pads = [null, null, null, null];
  window.rumbles = [];
  navigator.getGamepads = () => window.pads;
  window.plugPad = (index) => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const vibrationActuator = {
      playEffect: async (_, effect) => window.rumbles.push([index, effect]),
    };
    const hold = (button, value) => (buttons[button] = { pressed: value > 0.5, value });
    return (window.pads[index] = {
      index,
      connected: true,
      mapping: 'standard',
      buttons,
      axes: [0, 0, 0, 0],
      vibrationActuator,
      hold,
    });
  };
}

/** Taps the speakers: `listen(seconds)` resolves to the samples of the left and right channels. */
export function tapAudio() {
  const { connect } = AudioNode.prototype;
  const listeners = new Set();
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      const tap = (window.audioTap = this.context.createScriptProcessor(8192, 2, 2));
      window.audioContext = this.context;
      tap.onaudioprocess = ({ inputBuffer }) => listeners.forEach((hear) => hear(inputBuffer));
      connect.call(this, tap);
      connect.call(tap, to);
    }
    return connect.call(this, to, ...rest);
  };
  window.listen = (seconds) =>
    new Promise((done) => {
      const channels = [[], []];
      const hear = (buffer) => {
        channels.forEach((samples, at) => samples.push(...buffer.getChannelData(at)));
        if (channels[0].length < seconds * buffer.sampleRate) return;
        listeners.delete(hear);
        done({ left: channels[0], right: channels[1], rate: buffer.sampleRate });
      };
      listeners.add(hear);
    });
}
