/** Every light in a level: lanterns, fires, shots, and the map's own "Glow" points. */
import type { GameMap, Light, Lighting, Point } from '../engine';
import { isGateOpen } from './actors/props';
import { COLORS } from './theme';
import type { Level } from './world';

const LANTERN = 0xc88430;
const FIRE = 0xe07820;
const SPARK = 0x805010;
const GLOOM = 0x702870;

/** Each of red, green and blue at half strength. */
const halved = (color: number): number => (color >> 1) & 0x7f7f7f;

/** Returns a function that gives the lights as they are now. It reuses its objects. */
export function createLights(state: Level, map: GameMap, exit: Point | undefined): () => Lighting {
  const lights: Light[] = map
    .objects('Things')
    .filter(({ type }) => type === 'Glow')
    .map(({ x, y, properties }) => {
      return { x, y, radius: Number(properties.radius), color: halved(Number(properties.color)) };
    });
  const glows = lights.length;
  const lighting = { ambient: Number(map.properties.ambient), lights, bands: 7 };
  let count = 0;

  function add(x: number, y: number, radius: number, color: number): void {
    const light = (lights[count++] ??= { x, y, radius, color });
    light.x = x;
    light.y = y;
    light.radius = radius;
    light.color = color;
  }

  return () => {
    const flicker = (state.age >> 3) % 3;
    count = glows;
    if (exit && isGateOpen(state)) add(exit.x, exit.y - 8, 70, COLORS.cyan);
    for (const { x, y, hearts } of state.heroes)
      add(x + 5, y + 2, hearts > 0 ? 104 + flicker : 30, LANTERN);
    for (const { x, y, burning } of state.braziers)
      add(x + 7, y + 2, Math.min(8 * burning, 100 + 2 * flicker), FIRE);
    for (const { x, y, kind } of state.enemies) if (kind === 'moth') add(x + 18, y + 18, 90, GLOOM);
    for (const { x, y, kind } of state.shots)
      add(x + 3, y + 3, 24, kind === 'spark' ? SPARK : GLOOM);
    // The rest are kept for later, unlit.
    for (let at = count; at < lights.length; at++) lights[at].radius = 0;
    return lighting;
  };
}
