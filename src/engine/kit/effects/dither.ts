/** GLSL for `dither(pixel)`: a threshold between 0 and 1 from the 4x4 ordered pattern. */
export const DITHER = `float dither(vec2 pixel) {
  ivec2 p = ivec2(floor(pixel));
  int mixed = p.x ^ p.y;
  return (float((mixed & 1) << 3 | (p.y & 1) << 2 | mixed & 2 | (p.y & 2) >> 1) + .5) / 16.;
}`;
