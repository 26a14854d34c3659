import {
  anchor,
  clamp,
  createCamera,
  createDialogue,
  createParticles,
  follow,
  pausable,
} from '../engine';
import { feetOf, middleOf, roomBeyond, transitionTo, unshaken, updateAll } from '../engine';
import type { Context, Draw, MapKey, Rect, Room, Scene, Solids } from '../engine';
import { drawBackdrop } from './backdrop';
import { Hero } from './hero';
import { Hud } from './hud';
import { progressOf } from './progress';
import { spawn } from './spawn';
import type { Stage } from './stage';
import { INK, theme } from './theme';
import { kindOf } from './walls';

/** What Pip brings from the last room, so that a jump or a climb goes on. */
type Arrival = Pick<Hero, 'x' | 'y' | 'vx' | 'vy' | 'facing' | 'hearts' | 'climbing' | 'canFlap'>;

/** Half the width of Pip's sprite. */
const EDGE_MARGIN = 12;

/** One room. With no `arrival`, Pip starts at the last postbox. */
export function level(ctx: Context, { room, arrival }: { room: MapKey; arrival?: Arrival }): Scene {
  const progress = progressOf(ctx);
  const map = ctx.assets.map(room);
  const rooms = ctx.assets.rooms('world');
  const indoors = map.properties.indoors === true;
  const walls = map.tiles('Walls');
  const entities = map.objects('Things').filter(({ id }) => !progress.gone.includes(id));
  const things = entities.flatMap((entity) => spawn(entity) ?? []);
  // Only the harbour has a Start. Pip enters the other rooms by an arrival or at a postbox.
  const start = entities.find(({ type }) => type === 'Start') ?? map;
  const hero = Object.assign(new Hero(progress.postbox ?? feetOf(start)), arrival);

  const hud = new Hud(entities.filter((entity) => entity.type === 'Hint'));
  const dust = createParticles({ sprite: 'puff', speed: [0.3, 1.2], life: [14, 24], drag: 0.08 });
  const dialogue = createDialogue(ctx, theme, 'talk');
  const camera = createCamera(hero);
  const view = ctx.view({ camera });
  const roomOnScreen = (): Rect =>
    anchor(ctx, {
      width: Math.min(ctx.width, map.width),
      height: Math.min(ctx.height, map.height),
    });
  const solids: Solids = { tiles: walls, kindOf };
  const stage = { ctx, room, progress, hero, things, walls, solids, camera, hud, dust, dialogue };

  // At once, or the first frames would show what lies outside the room.
  follow(camera, hero, { bounds: map, view });
  ctx.audio.music('music/cliffs');
  if (!indoors) ctx.audio.loop('sounds/surf', { volume: 0.5 });

  function drawRoom(g: Draw): void {
    g.map(room, { hide: ['Things'] });
    for (const thing of things) thing.draw(g, stage);
    hero.draw(g);
    g.particles(dust);
  }

  const scene: Scene = {
    state: { room, hero, things, camera, hud },
    update() {
      dust.update();
      if (dialogue.isOpen) return;
      solids.boxes = things.filter((thing) => thing.solid);
      hero.update(stage);
      updateAll(things, (thing) => {
        thing.update(stage);
        return !thing.removed;
      });
      hud.update(stage);
      const ahead = { x: hero.x + hero.vx * 24, y: hero.y - 32 };
      follow(camera, ahead, { ease: 0.08, deadZone: { width: 16, height: 48 }, bounds: map, view });
      if (hero.hearts <= 0) transitionTo(ctx, 'iris', 'level', { room: progress.room });
      else crossEdge(stage, map, rooms);
    },
    draw(g) {
      drawBackdrop(ctx, g, unshaken(camera).x, roomOnScreen(), indoors);
      g.clip(roomOnScreen(), () => g.view(view, drawRoom));
      hud.draw(g, stage);
      dialogue.draw(g);
    },
  };
  return pausable(ctx, scene, { theme });
}

/** An edge of the room leads to the next one, or else stops Pip. */
function crossEdge({ ctx, room, hero }: Stage, { width }: Rect, rooms: Room<MapKey>[]): void {
  const { x, y } = middleOf(hero);
  const left = roomBeyond(rooms, room, { x: -1, y }) ? -Infinity : EDGE_MARGIN;
  const right = roomBeyond(rooms, room, { x: width, y }) ? Infinity : width - EDGE_MARGIN;
  hero.x = clamp(x, left, right) - hero.width / 2;

  const next = roomBeyond(rooms, room, hero);
  if (!next) return;
  const { vx, vy, facing, hearts, climbing, canFlap } = hero;
  const arrival = { x: next.x, y: next.y, vx, vy, facing, hearts, climbing, canFlap };
  transitionTo(ctx, { shape: 'fade', ticks: 8, color: INK }, 'level', { room: next.key, arrival });
}
