/** Every light in a level: lanterns, fires, shots, and the map's own "Glow" points. */
import { middleOf, type GameMap, type Light, type Lighting, type Point } from '../engine';
import { isGateOpen } from './actors/props';
import type { Level } from './state';
import { COLORS } from './theme';

const LANTERN = 0xc88430;
const FIRE = 0xe07820;
const SPARK = 0x805010;
const GLOOM = 0x702870;

/** Each of red, green and blue at half strength. */
const halved = (color: number): number => (color >> 1) & 0x7f7f7f;

export function lightingOf(state: Level, map: GameMap, exit: Point | undefined): Lighting {
  const flicker = Math.floor(state.age / 8) % 3;
  const lights: Light[] = [];
  for (const { type, x, y, properties } of map.objects('Things')) {
    if (type !== 'Glow') continue;
    lights.push({
      x,
      y,
      radius: properties.radius,
      color: halved(properties.color),
    });
  }
  if (exit && isGateOpen(state))
    lights.push({ x: exit.x, y: exit.y - 8, radius: 70, color: COLORS.cyan });
  for (const { x, y, hearts } of state.heroes) {
    lights.push({ x: x + 5, y: y + 2, radius: hearts > 0 ? 104 + flicker : 30, color: LANTERN });
  }
  for (const { x, y, burning } of state.braziers) {
    lights.push({
      x: x + 7,
      y: y + 2,
      radius: Math.min(8 * burning, 100 + 2 * flicker),
      color: FIRE,
    });
  }
  for (const enemy of state.enemies) {
    if (enemy.kind === 'moth') lights.push({ ...middleOf(enemy), radius: 90, color: GLOOM });
  }
  for (const shot of state.shots) {
    lights.push({ ...middleOf(shot), radius: 24, color: shot.kind === 'spark' ? SPARK : GLOOM });
  }
  return { ambient: Number(map.properties.ambient), lights, bands: 7 };
}
