/**
 * The `g` of `draw(g)`. It only fills a display list and touches no GPU, so it runs under Node too.
 *
 *     painter.paint(list, simulation.stack);
 */
import { check, checkColor, checkOneOf, checkPoint, checkWhole } from '../base/checks';
import type { Draw, PixiLayer } from '../core/draw';
import type { DrawState } from '../core/draw-state';
import type { Library } from '../core/library';
import { MOST_LOOKS } from '../core/particle-data';
import type { Context, Scene } from '../core/scene';
import { endOf, packUniforms } from '../core/uniforms';
import { zoomOf } from '../core/view';
import { Batch, PAINT_BLENDS } from './batch';
import { MOST_TARGETS, NO_FLASH, Place, type Command, type DisplayList } from './display-list';
import { mapPainter } from './paint-map';
import { shapePainter } from './paint-shapes';
import { spritePainter } from './paint-sprite';
import { textPainter } from './paint-text';

const CAMERA_KIND = 1 << 28;
const POOL_KIND = CAMERA_KIND + 2;
const MAX_INDICES = 1 << 25;
const NO_VIEW = new Place();

/** Something to draw: a scene on the stack, or the loading bar. */
export interface Drawable {
  scene: Pick<Scene, 'draw'>;
  ctx?: Context;
}

export interface Painter {
  /** Draws into a list that was just reset. */
  paint(list: DisplayList, drawables: readonly Drawable[]): void;
}

export function createPainter(library: Library): Painter {
  const batch = new Batch();
  const root = new Place();
  let inPass = false;
  let ctx: Context | undefined;

  function under(place: Place, draw: (g: Draw) => void): void {
    const outer = batch.place;
    batch.enter(place);
    draw(g);
    batch.enter(outer);
  }

  function shaded(kind: 'mesh' | 'effect', state: DrawState, uniforms: object): Command {
    const command = batch.command(kind, state);
    const count = (command.uniformCount = endOf(state.pipeline.uniforms));
    if (command.uniforms.length < count) command.uniforms = new Float32Array(count);
    packUniforms(state.pipeline.uniforms, uniforms, command.uniforms);
    command.blend = state.pipeline.blend;
    for (const mesh of state.meshes) command.revision += mesh.revision;
    for (const input of state.textures) if (typeof input === 'string') library.sprite(input);
    return command;
  }

  const g: Draw = {
    sprite: spritePainter(batch, library),
    ...shapePainter(batch),
    text: textPainter(batch, library),
    particles(pool) {
      check(pool?.data instanceof Float32Array, 'particles', 'a pool from createParticles', pool);
      const { sprite, blend = 'normal' } = pool;
      checkOneOf('blend', blend, PAINT_BLENDS);
      if (sprite !== undefined)
        checkWhole('sprite.frames.length', library.sprite(sprite).frames.length, 1, MOST_LOOKS);
      if (pool.count === 0) return;
      const command = batch.command('particles', pool);
      command.revision = pool.revision;
      command.count = pool.count;
      command.blend = blend;
      // Its ticks stand in for a position: if they have not moved on, it is paused and not blended.
      command.motion = batch.track(pool, POOL_KIND, pool.ticks & 0xffff, 0, batch.list.quads.count);
    },
    ...mapPainter(batch, library, () => ctx!),
    sorted(draw) {
      batch.beginSorting();
      draw(g);
      batch.endSorting();
    },
    view(view, draw) {
      const { camera } = view;
      const place = batch.list.addPlace(NO_VIEW);
      place.clip = view.rect;
      if (camera) {
        place.hasCamera = true;
        place.zoom = zoomOf(camera);
        place.smooth = camera.smooth === true;
        const x = (place.cameraX = place.smooth ? camera.x : Math.round(camera.x));
        const y = (place.cameraY = place.smooth ? camera.y : Math.round(camera.y));
        place.cameraMotion = batch.track(view, CAMERA_KIND, x, y, batch.list.quads.count);
      }
      under(place, draw);
    },
    parallax(factor, draw) {
      const factors = typeof factor === 'number' ? { x: factor, y: factor } : factor;
      checkPoint('factor', factors);
      under(batch.parallax(batch.place, factors.x, factors.y, 0, 0), draw);
    },
    pixi(layer, sync) {
      batch.command('pixi', layer as PixiLayer).sync = sync;
      batch.list.hasPixi = true;
    },
    mesh(state, uniforms, options) {
      const command = shaded('mesh', state, uniforms);
      checkWhole('start', options?.start ?? 0, 0, MAX_INDICES);
      checkWhole('count', options?.count ?? 0, 0, MAX_INDICES);
      command.start = options?.start ?? 0;
      command.count = options?.count ?? -1;
      batch.position(command, options?.at);
    },
    effect(effect, uniforms) {
      shaded('effect', effect, uniforms);
    },
    pass({ targets, clear }, draw) {
      if (inPass)
        throw new Error(
          'A pass (and so `lit`) cannot start inside another. Run them one after the other.',
        );
      checkWhole('targets.length', targets.length, 1, MOST_TARGETS);
      const { size } = targets[0];
      for (const other of targets) {
        const same = other.size?.width === size?.width && other.size?.height === size?.height;
        check(same, 'targets', 'all of one size', targets);
      }
      // A target of its own size has its own pixels; one that matches the frame keeps the view.
      const place = size ? batch.list.addPlace(NO_VIEW) : batch.place;
      if (size) place.clip = { x: 0, y: 0, ...size };
      const command = batch.command('pass', null);
      command.targets = targets;
      checkColor('clear', clear ?? 0);
      command.color = clear ?? NO_FLASH;
      inPass = true;
      under(place, draw);
      inPass = false;
      batch.command('end', null);
    },
  };

  return {
    paint(list, drawables) {
      const { width, height } = list;
      if (root.clip.width !== width || root.clip.height !== height) {
        root.clip = { x: 0, y: 0, width, height };
      }
      inPass = false;
      batch.begin(list, root);
      for (const drawable of drawables) {
        ctx = drawable.ctx;
        drawable.scene.draw(g);
      }
      batch.endRun();
    },
  };
}
