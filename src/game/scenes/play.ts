/** A level: light every brazier and leave by the gate, or in the belfry beat the moth. */
import {
  animate,
  createAnimation,
  createCamera,
  crt,
  follow,
  lit,
  overlaps,
  transition,
} from '../../engine';
import type { Context, Draw, GameMap, Point, Rect, Scene } from '../../engine';
import { createEnemy, drawEnemy, isEnemyKind, updateEnemy } from '../actors/enemy';
import { createHero, drawHero, updateHero } from '../actors/hero';
import { readOrders, seatsFor } from '../actors/orders';
import { createPickup, drawPickup, updatePickup } from '../actors/pickup';
import { createBrazier, drawBrazier, isGateOpen, updateBrazier } from '../actors/props';
import { drawShot, updateShot } from '../actors/shot';
import { createHud } from '../hud';
import { LEVELS, type Outing } from '../levels';
import { createLights } from '../lights';
import { drawShadow, stand } from '../paint';
import { readSettings, saveWin } from '../saves';
import { COLORS } from '../theme';
import { createDecoration, updateAll, type Level, type World } from '../world';

const IRIS_TICKS = 30;
const LEAVING_TICKS = 70;
/** The dark sends a bat this often, so that no corner is safe for ever. */
const BAT_TICKS = 900;
const BELOW = { hide: ['Above'] } as const;
const ABOVE = { only: ['Above'] } as const;

function populate(map: GameMap, players: number): Level {
  const things = map.objects('Things');
  const start = things.find(({ type }) => type === 'Start')!;
  const heroes = Array.from({ length: players }, (_, player) => createHero(start, player));
  const state: Level = {
    heroes,
    cameras: heroes.map((hero) => createCamera(hero)),
    enemies: [],
    shots: [],
    pickups: [],
    braziers: [],
    age: 0,
    freeze: 0,
    flash: 0,
    outcome: null,
    leaving: 0,
  };
  for (const thing of things) {
    const kind = thing.type.toLowerCase();
    if (isEnemyKind(kind)) state.enemies.push(createEnemy(kind, thing));
    if (kind === 'heart' || kind === 'ember') state.pickups.push(createPickup(kind, thing));
    if (kind === 'brazier') state.braziers.push(createBrazier(thing));
  }
  return state;
}

export function play(ctx: Context, outing: Outing): Scene<Level> {
  const key = LEVELS[outing.level];
  const map = ctx.assets.map(key);
  const state = populate(map, outing.players);
  const { heroes, cameras } = state;
  const world: World = {
    ctx,
    state,
    walls: { tiles: map.tiles('Walls') },
    settings: readSettings(ctx),
    particles: createDecoration(),
  };
  const find = (type: string): Rect | undefined =>
    map.objects('Things').find((thing) => thing.type === type);
  const [exit, keeper] = [find('Exit'), find('Keeper')];
  const doorway = exit && { x: exit.x - 10, y: exit.y - 12, width: 20, height: 16 };
  const looks = { gate: createAnimation('gate'), keeper: createAnimation('keeper') };
  const pools = Object.values(world.particles);
  const seats = seatsFor(ctx, outing.players);
  const views = cameras.map((camera, at) => {
    const width = 2 / cameras.length;
    return ctx.view({
      camera,
      area: { left: at * width - 1, right: (at + 1) * width - 1, bottom: -1, top: 1 },
    });
  });
  const following = views.map((view) => ({ ease: 0.12, bounds: map, view }));
  const lighting = createLights(state, map, exit);
  const drawHud = createHud(world, outing, views, exit);
  ctx.audio.music('music/level');

  function step(): void {
    state.age++;
    for (let at = 0; at < heroes.length; at++) {
      const hero = heroes[at];
      if (hero.hearts > 0) updateHero(world, hero, readOrders(world, hero, seats[at], views[at]));
      if (hero.hearts > 0 && doorway && isGateOpen(state) && overlaps(hero, doorway))
        state.outcome ??= 'won';
    }
    if (state.age % BAT_TICKS === 0) {
      const { x, y } = ctx.random.pick(heroes);
      const bat = createEnemy('bat', { x: x + ctx.random.pick([-340, 340]), y });
      bat.awake = 1;
      state.enemies.push(bat);
    }
    updateAll(world, state.enemies, updateEnemy);
    updateAll(world, state.shots, updateShot);
    updateAll(world, state.pickups, updatePickup);
    for (const brazier of state.braziers) updateBrazier(world, brazier);
    animate(ctx, looks.gate, isGateOpen(state) ? 'open' : 'shut');
    animate(ctx, looks.keeper, 'idle');
    // At once, since the player may quit while the iris closes.
    if (state.outcome === 'won') saveWin(ctx, outing.level, state.age);
  }

  /** Whether a camera is near enough to see it, with room for the largest sprite. */
  function inSight({ x, y }: Point): boolean {
    for (const camera of cameras) {
      if (
        Math.abs(x - camera.x) < ctx.width / 2 + 64 &&
        Math.abs(y - camera.y) < ctx.height / 2 + 64
      )
        return true;
    }
    return false;
  }

  function drawActors(g: Draw): void {
    if (keeper) stand(g, keeper, 'keeper', looks.keeper.frame, 0, true);
    for (const brazier of state.braziers) if (inSight(brazier)) drawBrazier(g, brazier);
    for (const pickup of state.pickups) if (inSight(pickup)) drawPickup(g, pickup, state.age);
    for (const enemy of state.enemies) if (inSight(enemy)) drawEnemy(g, enemy);
    for (const hero of heroes) drawHero(g, hero);
  }

  function drawLitParts(g: Draw): void {
    g.map(key, BELOW);
    if (doorway) stand(g, doorway, 'gate', looks.gate.frame, 4);
    for (const enemy of state.enemies) if (inSight(enemy)) drawShadow(g, enemy);
    for (const hero of heroes) drawShadow(g, hero);
    g.sorted(drawActors);
    g.map(key, ABOVE);
  }

  function drawWorld(g: Draw): void {
    lit(g, lighting(), drawLitParts);
    for (const shot of state.shots) drawShot(g, shot);
    for (const pool of pools) g.particles(pool);
  }

  return {
    state,
    update() {
      if (ctx.input.pressed('pause') || !ctx.focused) {
        // This scene's next tick comes when the menus have closed.
        ctx.after(1, () => (world.settings = readSettings(ctx)));
        return ctx.push('pause');
      }
      if (state.freeze > 0) state.freeze--;
      else {
        if (!state.outcome) step();
        else if (++state.leaving === LEAVING_TICKS)
          ctx.go(state.outcome === 'won' ? 'cleared' : 'gameOver', { ...outing, ticks: state.age });
        for (const pool of pools) pool.update();
      }
      state.flash = Math.max(0, state.flash - 1);
      for (let at = 0; at < heroes.length; at++) follow(cameras[at], heroes[at], following[at]);
    },
    draw(g) {
      const settings = ctx.covered ? readSettings(ctx) : world.settings;
      for (const view of views) g.view(view, drawWorld);
      if (settings.flash) transition(g, 'fade', state.flash / 30, COLORS.red);
      drawHud(g);
      const closing = state.leaving - LEAVING_TICKS + IRIS_TICKS;
      transition(g, 'iris', Math.max(IRIS_TICKS - state.age, closing) / IRIS_TICKS, COLORS.night);
      if (settings.crt) crt(g);
    },
  };
}
