/* global document, requestAnimationFrame */
// The least that a game can cost: a native-size canvas, cleared on each frame, and enlarged by the browser.
const canvas = document.body.appendChild(document.createElement('canvas'));
Object.assign(canvas, { width: 480, height: 320 });
canvas.style.cssText = 'width:1440px;height:960px;margin:60px auto;image-rendering:pixelated';
const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
requestAnimationFrame(function draw(time) {
  gl.clearColor((time / 1000) % 1, 0, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  globalThis.ready = true;
  requestAnimationFrame(draw);
});
