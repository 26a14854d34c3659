/** Throws unless two screenshots show the scene, so that drawing nothing cannot win. */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function shareOf({ width, height }, test) {
  let found = 0;
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (test(x, y)) found++;
  return found / (width * height);
}

export function checkPictures({ covers, still, primitives: wanted = 0 }, first, last, primitives) {
  for (const { colors, least, most } of covers) {
    const share = shareOf(last, (x, y) => colors.includes(last.at(x, y)));
    if (share >= least && share <= most) continue;
    const [color, range] = [colors[0].toString(16), `${percent(least)} to ${percent(most)}`];
    throw new Error(`#${color} covers ${percent(share)} of the picture, not ${range}`);
  }
  const changed = shareOf(last, (x, y) => first.at(x, y) !== last.at(x, y));
  if (still ? changed > 0 : changed < 0.002)
    throw new Error(`${percent(changed)} of the picture changed`);
  // A full screen looks the same with half of the sprites missing.
  if (primitives < wanted) throw new Error(`only ${Math.round(primitives)} triangles a frame`);
}
