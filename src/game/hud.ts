/** Hearts, the clock, the goal, the boss's health and the minimap. */
import { anchor, measureText, type Draw, type Point, type TextOptions, type View } from '../engine';
import { MAX_HEARTS } from './actors/hero';
import { moth } from './actors/moth';
import { EMBER_TICKS } from './actors/pickup';
import { countLit, isGateOpen } from './actors/props';
import { describeControls } from './hints';
import { clock, LEVELS, TILE, type Outing } from './levels';
import { stand } from './paint';
import type { Hero } from './state';
import { COLORS } from './theme';
import { say } from './words';
import type { World } from './world';

const { night, white, yellow, amber, pink, cyan, mist } = COLORS;
const CENTERED: TextOptions = { align: 'center', outline: night, color: white };
const BANNER_TICKS = 300;

/** Returns the function that draws it. */
export function createHud(
  { ctx, state }: World,
  { level }: Outing,
  views: View[],
  exit: Point | undefined,
): (g: Draw) => void {
  const map = ctx.assets.map(LEVELS[level]);
  const walls = { ...map.tiles('Walls'), tint: 0x202038 };

  // One pixel to a tile. Drawn afresh, its thousands of tiles would take much of each frame.
  const size = { width: map.width / TILE, height: map.height / TILE };
  const middle = { x: Math.floor(size.width / 2) * TILE, y: Math.floor(size.height / 2) * TILE };
  const camera = { ...middle, zoom: 1 / TILE };
  const chart = ctx.surface(size, (g) =>
    g.view(ctx.view({ area: { x: 0, y: 0, ...size }, camera }), () => {
      g.map(LEVELS[level], { only: ['Ground'] });
      g.tiles(walls);
    }),
  );

  function drawMinimap(g: Draw): void {
    const area = anchor(ctx, size, 'top-right', 6);
    const minimap = ctx.view({ area, camera });
    function mark(point: Point, color: number): void {
      const { x, y } = minimap.fromWorld(point);
      g.rect({ x: Math.floor(x) - 1, y: Math.floor(y) - 1, width: 3, height: 3 }, color);
    }

    g.rect({ x: area.x - 1, y: area.y - 1, width: area.width + 2, height: area.height + 2 }, mist);
    g.sprite(chart, area);
    for (const brazier of state.braziers) mark(brazier, brazier.burning > 0 ? amber : pink);
    if (exit && isGateOpen(state) && state.age % 30 < 20) mark(exit, cyan);
    for (const hero of state.heroes) mark(hero, white);
  }

  function drawHearts(g: Draw, { hearts, ember }: Hero, { rect }: View): void {
    for (let at = 0; at < MAX_HEARTS; at++) {
      stand(
        g,
        'heart',
        { x: rect.x + 6 + 11 * at, y: 6, width: 8, height: 8 },
        { frame: at < hearts ? 0 : 1 },
      );
    }
    g.rect({ x: rect.x + 6, y: 17, width: (53 * ember) / EMBER_TICKS, height: 2 }, amber);
    // The line between two players' views.
    if (rect.x > 0) g.rect({ x: rect.x - 1, y: 0, width: 2, height: rect.height }, night);
  }

  /** At the player's size, and clear of the pause icon. */
  const style = (): TextOptions => ({
    ...CENTERED,
    scale: ctx.screen.textScale,
    width: ctx.width - 48,
  });

  function drawAbove(g: Draw, text: string, bottom: number): void {
    const { height } = measureText(ctx, text, style().width);
    g.text(text, { x: Math.floor(ctx.width / 2), y: bottom - height }, style());
  }

  function describeGoal(): string {
    const canRevive = countLit(state) < state.braziers.length && !state.outcome;
    if (canRevive && state.heroes.some(({ hearts }) => hearts === 0)) return say(ctx).revive;
    if (!exit) return say(ctx).faceTheMoth;
    return isGateOpen(state)
      ? say(ctx).gateIsOpen
      : say(ctx).braziers(countLit(state), state.braziers.length);
  }

  function drawGoal(g: Draw): void {
    const boss = state.enemies.find(({ kind, awake }) => kind === 'moth' && awake > 0);
    if (!boss) return drawAbove(g, `${describeGoal()}   ${clock(state.age)}`, ctx.height - 6);
    const bar = anchor(ctx, { width: 200, height: 8 }, 'bottom', 8);
    drawAbove(g, say(ctx).moth, bar.y - 2);
    g.rect(bar, night);
    g.rect(
      { x: bar.x + 2, y: bar.y + 2, width: (196 * boss.health) / moth.health, height: 4 },
      pink,
    );
  }

  /** The level's name, and in the first how to play. Large text has room only for that, and perhaps for a part at a time. */
  function drawBanner(g: Draw): void {
    const { width } = style();
    const name = say(ctx).levels[level] ?? String(map.properties.name);
    const at = { x: Math.floor(ctx.width / 2), y: 56 };
    const hints = level === 0 ? describeControls(ctx, views.length) : '';
    const isTall = measureText(ctx, hints, width).height > ctx.height / 2 - at.y;
    const parts = isTall ? hints.split(/\n| {4}/) : [hints];
    const part = parts[Math.floor((parts.length * state.age) / BANNER_TICKS)];
    const scale = Math.max(2, ctx.screen.textScale);
    if (ctx.screen.textScale > 1 && hints) return g.text(part, at, style());
    g.text(name, at, { ...style(), scale, color: yellow });
    g.text(part, { ...at, y: 86 }, style());
  }

  return (g) => {
    const { pointer, lastDevice } = ctx.input;
    views.forEach((view, player) => drawHearts(g, state.heroes[player], view));
    drawMinimap(g);
    drawGoal(g);
    if (ctx.covered) return;
    if (state.age < BANNER_TICKS) drawBanner(g);
    if (pointer.inside && lastDevice === 'keyboard')
      g.sprite('crosshair', pointer, { origin: 'center' });
  };
}
