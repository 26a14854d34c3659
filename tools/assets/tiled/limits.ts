/** How much one map may hold. Each is far above real maps, and keeps a damaged one from hanging. */
export const LIMITS = {
  cells: 1 << 25,
  tiles: 1 << 18,
  tilesets: 1024,
  layers: 4096,
  objects: 100_000,
  'shapes in a tile': 1024,
  rooms: 4096,
  classes: 4096,
  'levels of groups': 64,
  'levels of properties': 32,
  'levels of templates': 16,
};

export function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what]) throw new Error(`it is over the limit of ${LIMITS[what]} ${what}`);
}
