/** A level: light every brazier and leave by the gate, or in the belfry beat the moth. */
import {
  animate,
  countDown,
  createAnimation,
  createCamera,
  crt,
  flash,
  follow,
  lit,
  overlaps,
  pausable,
  transitionTo,
  updateAll,
} from '../../engine';
import type { Context, Draw, GameMap, Rect, Scene } from '../../engine';
import { createEnemy, drawEnemy, isEnemyName, updateEnemy } from '../actors/enemy';
import { createHero, drawHero, updateHero } from '../actors/hero';
import { readOrders, seatsFor } from '../actors/orders';
import { createPickup, drawPickup, updatePickup } from '../actors/pickup';
import { createBrazier, drawBrazier, isGateOpen, updateBrazier } from '../actors/props';
import { drawShot, updateShot } from '../actors/shot';
import { createHud } from '../hud';
import { LEVELS, type Outing } from '../levels';
import { lightingOf } from '../lights';
import { drawShadow, stand, zoomToCover } from '../paint';
import { readSettings, saveWin } from '../saves';
import type { Level } from '../state';
import { COLORS, IRIS, theme } from '../theme';
import { createDecoration, type World } from '../world';

/** How long the last sparks fly, before the iris closes. */
const LEAVING_TICKS = 40;
/** The dark sends a bat this often, so that no corner is safe for ever. */
const BAT_TICKS = 900;

function populate(map: GameMap, players: number): Level {
  const things = map.objects('Things');
  const start = things.find(({ type }) => type === 'Start');
  if (!start) throw new Error('A level needs an object of the class "Start".');
  const heroes = Array.from({ length: players }, (_, player) => createHero(start, player));
  const state: Level = {
    heroes,
    cameras: heroes.map((hero) => createCamera(hero)),
    enemies: [],
    shots: [],
    pickups: [],
    braziers: [],
    age: 0,
    flash: 0,
    outcome: null,
    leaving: 0,
  };
  for (const thing of things) {
    const kind = thing.type.toLowerCase();
    if (isEnemyName(kind)) state.enemies.push(createEnemy(kind, thing));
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
    particles: createDecoration(),
  };
  const find = (type: string): Rect | undefined =>
    map.objects('Things').find((thing) => thing.type === type);
  const exit = find('Exit');
  const keeper = find('Keeper');
  const doorway = exit && { x: exit.x - 10, y: exit.y - 12, width: 20, height: 16 };
  const animations = { gate: createAnimation('gate'), keeper: createAnimation('keeper') };
  const pools = Object.values(world.particles);
  const seats = seatsFor(ctx, outing.players);
  const views = cameras.map((camera, at) => {
    const width = 2 / cameras.length;
    return ctx.view({
      camera,
      area: { left: at * width - 1, right: (at + 1) * width - 1, bottom: -1, top: 1 },
    });
  });
  const drawHud = createHud(world, outing, views, exit);
  ctx.audio.music('music/level');

  function step(): void {
    state.age++;
    heroes.forEach((hero, player) => {
      if (hero.hearts === 0) return;
      updateHero(world, hero, readOrders(world, hero, seats[player], views[player]));
      if (doorway && isGateOpen(state) && overlaps(hero, doorway)) state.outcome ??= 'won';
    });
    if (state.age % BAT_TICKS === 0) {
      const { x, y } = ctx.random.pick(heroes);
      const bat = createEnemy('bat', { x: x + ctx.random.pick([-340, 340]), y });
      state.enemies.push({ ...bat, awake: 1 });
    }
    updateAll(state.enemies, (enemy) => updateEnemy(world, enemy));
    updateAll(state.shots, (shot) => updateShot(world, shot));
    updateAll(state.pickups, (pickup) => updatePickup(world, pickup));
    for (const brazier of state.braziers) updateBrazier(world, brazier);
    animate(ctx, animations.gate, isGateOpen(state) ? 'open' : 'shut');
    animate(ctx, animations.keeper, 'idle');
    // At once, since the player may quit while the iris closes.
    if (state.outcome === 'won') saveWin(ctx, outing.level, state.age);
  }

  function leave(): void {
    state.leaving++;
    if (state.leaving < LEAVING_TICKS) return;
    const next = state.outcome === 'won' ? 'cleared' : 'gameOver';
    transitionTo(ctx, IRIS, next, { ...outing, ticks: state.age });
  }

  function drawLitParts(g: Draw): void {
    g.map(key, { hide: ['Above'] });
    if (doorway) stand(g, 'gate', doorway, { frame: animations.gate.frame, lift: 4 });
    for (const actor of [...state.enemies, ...heroes]) drawShadow(g, actor);
    g.sorted(() => {
      if (keeper) stand(g, 'keeper', keeper, { frame: animations.keeper.frame, flipX: true });
      for (const brazier of state.braziers) drawBrazier(g, brazier);
      for (const pickup of state.pickups) drawPickup(g, pickup, state.age);
      for (const enemy of state.enemies) drawEnemy(g, enemy);
      for (const hero of heroes) drawHero(g, hero);
    });
    g.map(key, { only: ['Above'] });
  }

  function drawWorld(g: Draw): void {
    lit(g, lightingOf(state, map, exit), drawLitParts);
    for (const shot of state.shots) drawShot(g, shot);
    for (const pool of pools) g.particles(pool);
  }

  const scene: Scene<Level> = {
    state,
    update() {
      if (state.outcome) leave();
      else step();
      for (const pool of pools) pool.update();
      countDown(state, 'flash');
      views.forEach((view, player) => {
        cameras[player].zoom = zoomToCover(view.rect, map);
        follow(cameras[player], heroes[player], { ease: 0.12, bounds: map, view });
      });
    },
    draw(g) {
      for (const view of views) g.view(view, drawWorld);
      flash(g, state.flash / 30, COLORS.red);
      drawHud(g);
      if (readSettings(ctx).crt) crt(g);
    },
  };
  return pausable(ctx, scene, { theme, anchor: 'bottom-left' });
}
