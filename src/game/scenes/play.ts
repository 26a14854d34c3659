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
import type { Context, Draw, GameMap, Point, Scene } from '../../engine';
import { createEnemy, drawEnemy, isEnemyKind, updateEnemy } from '../actors/enemy';
import { createHero, drawHero, updateHero } from '../actors/hero';
import { readOrders, seatsFor } from '../actors/orders';
import { drawPickup, updatePickup } from '../actors/pickup';
import { createBrazier, drawBrazier, isGateOpen, updateBrazier } from '../actors/props';
import { drawShot, updateShot } from '../actors/shot';
import { createHud } from '../hud';
import { LEVELS, type Outing } from '../levels';
import { createLights } from '../lights';
import { drawShadow, stand } from '../paint';
import { readSettings } from '../saves';
import { COLORS } from '../theme';
import { boxAt, createDecoration, updateAll, type Level, type World } from '../world';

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
    if (kind === 'heart' || kind === 'ember') state.pickups.push({ ...boxAt(thing, 12), kind });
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
  const find = (type: string): Point | undefined =>
    map.objects('Things').find((thing) => thing.type === type);
  const [exit, owl] = [find('Exit'), find('Keeper')];
  const keeper = owl && boxAt(owl, 0);
  const doorway = exit && boxAt({ x: exit.x, y: exit.y - 4 }, 20, 16);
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
  let lastTick = ctx.tick;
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
      state.enemies.push({
        ...createEnemy('bat', { x: x + ctx.random.pick([-340, 340]), y }),
        awake: 1,
      });
    }
    updateAll(world, state.enemies, updateEnemy);
    updateAll(world, state.shots, updateShot);
    updateAll(world, state.pickups, updatePickup);
    for (const brazier of state.braziers) updateBrazier(world, brazier);
    animate(ctx, looks.gate, isGateOpen(state) ? 'open' : 'shut');
    animate(ctx, looks.keeper, 'idle');
  }

  function drawActors(g: Draw): void {
    if (keeper) stand(g, keeper, 'keeper', looks.keeper.frame, 0, true);
    for (const brazier of state.braziers) drawBrazier(g, brazier);
    for (const pickup of state.pickups) drawPickup(g, pickup, state.age);
    for (const enemy of state.enemies) drawEnemy(g, enemy);
    for (const hero of heroes) drawHero(g, hero);
  }

  function drawLitParts(g: Draw): void {
    g.map(key, BELOW);
    if (doorway) stand(g, doorway, 'gate', looks.gate.frame, 4);
    for (const enemy of state.enemies) drawShadow(g, enemy);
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
      // A gap in the ticks means that the options were open.
      if (ctx.tick !== lastTick++) [world.settings, lastTick] = [readSettings(ctx), ctx.tick + 1];
      if (ctx.input.pressed('pause') || !ctx.focused) return ctx.push('pause');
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
      const covered = ctx.tick !== lastTick;
      const settings = covered ? readSettings(ctx) : world.settings;
      for (const view of views) g.view(view, drawWorld);
      if (settings.flash) transition(g, 'fade', state.flash / 30, COLORS.red);
      drawHud(g, covered);
      const closing = state.leaving - LEAVING_TICKS + IRIS_TICKS;
      transition(g, 'iris', Math.max(IRIS_TICKS - state.age, closing) / IRIS_TICKS, COLORS.night);
      if (settings.crt) crt(g);
    },
  };
}
