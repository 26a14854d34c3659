/** Hearts, the clock, the goal, the boss's health and the minimap. */
import { anchor, type Draw, type Point, type View } from '../engine';
import { MAX_HEARTS, type Hero } from './actors/hero';
import { moth } from './actors/moth';
import { EMBER_TICKS } from './actors/pickup';
import { countLit, isGateOpen } from './actors/props';
import { clock, LEVELS, TILE, type Outing } from './levels';
import { fill, stand } from './paint';
import { COLORS } from './theme';
import type { World } from './world';

const { night, white, yellow, amber, pink, cyan, mist } = COLORS;
const CENTERED = { align: 'center', outline: night, color: white } as const;
const HEADING = { ...CENTERED, scale: 2, color: yellow };
const FLOOR = { only: ['Ground'] } as const;
const BANNER_TICKS = 200;

/** Returns the function that draws it. */
export function createHud(
  { ctx, state }: World,
  { level }: Outing,
  views: View[],
  exit: Point | undefined,
): (g: Draw) => void {
  const map = ctx.assets.map(LEVELS[level]);
  // One pixel to a tile. Its area is read live, so moving the rectangle moves the view.
  const area = { x: 0, y: 6, width: map.width / TILE, height: map.height / TILE };
  const minimap = ctx.view({
    area,
    camera: { x: (area.width >> 1) * TILE, y: (area.height >> 1) * TILE, zoom: 1 / TILE },
  });
  const heart = { x: 0, y: 6, width: 8, height: 8 };
  const walls = { ...map.tiles('Walls'), tint: 0x202038 };

  function drawMapTiles(g: Draw): void {
    g.map(LEVELS[level], FLOOR);
    g.tiles(walls);
  }

  function dot(g: Draw, { x, y }: Point, color: number): void {
    fill(g, area.x + Math.floor(x / TILE) - 1, area.y + Math.floor(y / TILE) - 1, 3, 3, color);
  }

  function drawMinimap(g: Draw): void {
    area.x = ctx.width - area.width - 6;
    fill(g, area.x - 1, area.y - 1, area.width + 2, area.height + 2, mist);
    g.view(minimap, drawMapTiles);
    for (const brazier of state.braziers) dot(g, brazier, brazier.burning > 0 ? amber : pink);
    if (exit && isGateOpen(state) && state.age % 30 < 20) dot(g, exit, cyan);
    for (const hero of state.heroes) dot(g, hero, white);
  }

  function drawHearts(g: Draw, { hearts, ember }: Hero, { rect }: View): void {
    for (let at = 0; at < MAX_HEARTS; at++) {
      heart.x = rect.x + 6 + 11 * at;
      stand(g, heart, 'heart', at < hearts ? 0 : 1);
    }
    fill(g, rect.x + 6, 17, (53 * ember) / EMBER_TICKS, 2, amber);
    if (rect.x > 0) fill(g, rect.x - 1, 0, 2, rect.height, night);
  }

  function describeGoal(): string {
    const braziers = `Braziers ${countLit(state)}/${state.braziers.length}`;
    const goal = !exit ? 'Face the moth' : isGateOpen(state) ? 'The gate is open!' : braziers;
    return `${goal}   ${clock(state.age)}`;
  }

  function drawGoal(g: Draw): void {
    const at = { x: ctx.width >> 1, y: ctx.height - 18 };
    const boss = state.enemies.find(({ kind, awake }) => kind === 'moth' && awake > 0);
    if (!boss) return g.text(describeGoal(), at, CENTERED);
    const bar = anchor(ctx, { width: 200, height: 8 }, 'bottom', 8);
    g.text('The Moth', { x: at.x, y: bar.y - 14 }, CENTERED);
    g.rect(bar, night);
    g.rect(
      { x: bar.x + 2, y: bar.y + 2, width: (196 * boss.health) / moth.health, height: 4 },
      pink,
    );
  }

  function drawBanner(g: Draw): void {
    const { input } = ctx;
    const x = ctx.width >> 1;
    g.text(String(map.properties.name), { x, y: 56 }, HEADING);
    if (level > 0) return;
    const help = (suffix: string): string => {
      const keys = new Set(
        ['up', 'left', 'down', 'right'].map((way) => input.prompt(way + suffix)),
      );
      return `Move: ${[...keys].join(' ')}    Fire: ${input.prompt(`fire${suffix}`)}    Dash: ${input.prompt(`dash${suffix}`)}`;
    };
    const sister = input.pads.length > 0 ? 'the first gamepad' : help('2');
    g.text(views.length > 1 ? `${help('')}\nSister:  ${sister}` : help(''), { x, y: 86 }, CENTERED);
  }

  return (g) => {
    const { pointer, lastDevice } = ctx.input;
    for (let at = 0; at < views.length; at++) drawHearts(g, state.heroes[at], views[at]);
    drawMinimap(g);
    drawGoal(g);
    if (ctx.covered) return;
    if (state.age < BANNER_TICKS) drawBanner(g);
    if (pointer.inside && lastDevice === 'keyboard')
      g.sprite('crosshair', pointer, { origin: 'center' });
  };
}
