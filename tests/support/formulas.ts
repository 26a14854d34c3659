// The scale modes as docs/reference/scaling.md states them, written apart from the engine's version.
export function expectedFit(W, H, mode, w = 480, h = 320) {
  const fit = Math.min(W / w, H / h);
  const whole = Math.floor(fit);
  let native = [w, h];
  let size = [Math.min(W, Math.floor((H * w) / h)), Math.min(H, Math.floor((W * h) / w))];
  if (mode === 'stretch') size = [W, H];
  else if (mode === 'expand' && fit > 0) {
    const axis = W * h > H * w ? 0 : 1;
    const [host, most] = [[W, H][axis], 3 * native[axis]];
    size = [W, H];
    if (Math.round(host / fit) > most) size[axis] = Math.round(most * fit);
    native[axis] = Math.min(most, Math.round(host / fit));
  } else if (fit >= 1 && mode === 'adaptive') {
    const most = [Math.max(640, w), Math.max(512, h)];
    let k = 1;
    while (k < whole && (Math.floor(W / k) > most[0] || Math.floor(H / k) > most[1])) k++;
    native = [Math.min(most[0], Math.floor(W / k)), Math.min(most[1], Math.floor(H / k))];
    size = [k * native[0], k * native[1]];
  } else if (fit >= 1 && (mode === 'integer' || (mode === 'auto' && whole / fit >= 0.85))) {
    size = [whole * w, whole * h];
  }
  const [width, height] = size;
  const picture = {
    x: Math.floor((W - width) / 2),
    y: Math.floor((H - height) / 2),
    width,
    height,
  };
  return { width: native[0], height: native[1], picture };
}
