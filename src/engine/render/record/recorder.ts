/**
 * The `g` of `draw(g)`: it turns calls into a frame. It touches no GPU, so it runs under Node too.
 *
 *     const frame = recorder.record(simulation.stack, simulation.outside, clock.blending);
 */
import type { GameMap } from '../../assets/game-map';
import type { MapKey } from '../../assets/keys';
import type { Library } from '../../assets/library';
import { frameOf, type Sprite } from '../../assets/sprite';
import {
  check,
  checkColor,
  checkOneOf,
  checkPoint,
  checkRect,
  checkWhole,
} from '../../base/checks';
import type { Size } from '../../base/geometry';
import { isEqual } from '../../base/json';
import type { Context, Scene } from '../../core/scene';
import { checkCamera, isFractional, unshaken } from '../../draw/camera';
import {
  SYSTEM_CURSORS,
  type Cursor,
  type Draw,
  type Painting,
  type PixiLayer,
  type Surface,
} from '../../draw/draw';
import { MAX_PARTICLE_STAGES } from '../../draw/particle-data';
import type { DrawState, Target } from '../../draw/shader/draw-state';
import { PAINT_BLENDS } from '../../draw/shader/pipeline';
import { flattenUniforms, type FlatUniforms } from '../../draw/shader/uniforms';
import { itemsOf, type Frame, type Item } from '../frame';
import { Quads } from '../quads';
import { Batch, parallaxView, plainView, type SortingRoom } from './batch';
import { Blinking } from './blinking';
import { addMap, addTiles } from './maps';
import { Motion, THING_KINDS } from './motion';
import { addEllipse, addLine, addPolygon, addRect } from './shapes';
import { addSprite } from './sprites';
import { stretch } from './stretching';
import { addText, TextLayouts } from './text';

/** Something to draw: a scene on the stack, or the loading bar. */
export interface Drawable {
  scene: Pick<Scene, 'draw'>;
  ctx?: Context;
}

export interface Recorder {
  /** Runs `draw` of each, and then `over`. With `blending`, it notes how each thing has moved since the last call. */
  record(drawables: readonly Drawable[], size: Size, blending: boolean, over?: Painting): Frame;
}

/** Of a pass. WebGL 2 promises this many. */
const MAX_TARGETS = 4;
const MAX_INDICES = 1 << 25;

function checkTargets(targets: readonly Target[]): void {
  checkWhole('targets.length', targets.length, 1, MAX_TARGETS);
  check(
    targets.every(({ size }) => isEqual(size, targets[0].size)),
    'targets',
    'all of one size',
    targets,
  );
}

function cursorOf(library: Library, cursor: Cursor): Frame['cursor'] {
  if (typeof cursor !== 'object' || !cursor) {
    checkOneOf('cursor', cursor, SYSTEM_CURSORS);
    return cursor;
  }
  const { sprite, frame = 0, tip = { x: 0, y: 0 } } = cursor;
  checkPoint('tip', tip);
  return { frame: frameOf(library.sprite(sprite), frame), tip: { x: tip.x, y: tip.y } };
}

/** `ready` gives a surface as a sprite, repainted if it was blank. `isForSurface` if it records the paint of one. */
export function createRecorder(
  library: Library,
  ready: (surface: Surface) => Sprite,
  isForSurface = false,
): Recorder {
  // Two of each, so that a frame can be compared with the one before.
  const buffers = [new Quads(), new Quads()].map((quads) => ({ quads, motion: new Motion(quads) }));
  const sortingRoom: SortingRoom = { spare: new Quads(), pieces: [], order: [] };
  const layouts = new TextLayouts();
  const blinking = new Blinking();
  let last: { drawables: readonly Drawable[]; batch: Batch; frame: Frame } | undefined;
  /** The frame being recorded, and the one to blend it from. */
  let batch: Batch;
  let before: Batch | undefined;
  let ctx: Context;
  let inPass = false;
  let cursor: Frame['cursor'];
  const spriteOf = (key: string | Surface): Sprite =>
    (key as Surface)?.owner ? ready(key as Surface) : library.sprite(key as string);

  function uniformsFor({ pipeline, textures }: DrawState, values: object): FlatUniforms {
    // A wrong key throws here, at the game's own call.
    for (const input of textures) if (typeof input === 'string') library.sprite(input);
    return flattenUniforms(pipeline.uniforms, values);
  }

  function limited(draw: Painting): Item[] {
    const items = batch.gather(() => draw(g));
    if (itemsOf(items, 'effect').some(({ state }) => state.stage === 'screen')) {
      throw new Error('A screen effect cannot be in g.clip or g.mask. Put it in a view.');
    }
    return items;
  }

  const g: Draw = {
    sprite: (key, at, options) => addSprite(batch, spriteOf, key, at, options),
    rect: (rect, color, options) => addRect(batch, rect, color, options),
    line: (from, to, color, options) => addLine(batch, from, to, color, options),
    circle: (center, radius, color, options) =>
      addEllipse(batch, center, { x: radius, y: radius }, color, options),
    ellipse: (center, radii, color, options) => addEllipse(batch, center, radii, color, options),
    polygon: (points, color, options) => addPolygon(batch, points, color, options),
    cursor(wanted) {
      cursor = cursorOf(library, wanted);
    },
    text: (text, at, options = {}) =>
      addText(batch, layouts, library, ctx?.tick ?? 0, text, at, options),
    tiles: (layer, options) =>
      addTiles(batch, library, layer, { ...options, time: options?.time ?? ctx.tick }),
    map(given, options) {
      const map = Object(given).layers ? (given as GameMap) : ctx.assets.map(given as MapKey);
      addMap(batch, library, map, { ...options, time: options?.time ?? ctx.tick });
    },
    sorted: (draw) => batch.sort(() => draw(g), sortingRoom),
    particles(pool) {
      check(pool?.data instanceof Float32Array, 'particles', 'a pool from createParticles', pool);
      checkOneOf('blend', pool.blend ?? 'normal', PAINT_BLENDS);
      if (pool.sprite !== undefined) {
        checkWhole(
          'sprite.frames.length',
          library.sprite(pool.sprite).frames.length,
          1,
          MAX_PARTICLE_STAGES,
        );
      }
      batch.pools.push({ pool, ticks: pool.ticks });
      if (pool.count === 0) return;
      // A pool that has not been updated is paused, and is not blended.
      const moved =
        pool.ticks > (before?.pools.find((one) => one.pool === pool)?.ticks ?? Infinity);
      batch.motion.moves ||= moved;
      batch.add({ kind: 'particles', view: batch.view, pool, revision: pool.revision, moved });
    },
    view(view, draw) {
      const inner = plainView(view.rect);
      if (view.camera) {
        checkCamera(view.camera);
        const { zoom = 1, smooth = false } = view.camera;
        const { x, y } = ctx?.screen.shake ? view.camera : unshaken(view.camera);
        if ((inPass || isForSurface) && isFractional(zoom)) {
          throw new Error(
            `A "camera.zoom" of ${zoom} must be whole within a pass, lit or a surface. Put lit inside the view.`,
          );
        }
        const at = smooth ? { x, y } : { x: Math.round(x), y: Math.round(y) };
        inner.camera = { ...at, step: { x: 0, y: 0 }, zoom, smooth };
        batch.trackPosition(inner.camera, view, THING_KINDS.camera);
      }
      batch.under(inner, () => draw(g));
    },
    clip(rect, draw) {
      checkRect('rect', rect);
      const from = batch.place(rect);
      const to = batch.place({
        x: from.x + Math.round(rect.width),
        y: from.y + Math.round(rect.height),
      });
      batch.add({ kind: 'clip', view: batch.view, from, to, items: limited(draw) });
    },
    mask: (drawMask, draw) =>
      batch.add({ kind: 'mask', view: batch.view, shape: limited(drawMask), items: limited(draw) }),
    parallax(factor, draw) {
      const factors = typeof factor === 'number' ? { x: factor, y: factor } : factor;
      checkPoint('factor', factors);
      batch.under(parallaxView(batch.view, factors), () => draw(g));
    },
    pixi: (layer, sync) =>
      batch.add({ kind: 'pixi', view: batch.view, layer: layer as PixiLayer, sync }),
    mesh(state, values, { at, start = 0, count } = {}) {
      checkWhole('start', start, 0, MAX_INDICES);
      checkWhole('count', count ?? 0, 0, MAX_INDICES);
      const uniforms = uniformsFor(state, values);
      // Each only goes up, so the sum changes when any mesh does.
      const revision = state.meshes.reduce((sum, mesh) => sum + mesh.revision, 0);
      batch.add({
        kind: 'mesh',
        view: batch.view,
        state,
        uniforms,
        at: batch.place(at),
        start,
        count,
        revision,
      });
    },
    effect(state, values) {
      const uniforms = uniformsFor(state, values);
      if (state.isFlash && !ctx.screen.flashes) return;
      batch.add({ kind: 'effect', view: batch.view, state, uniforms });
    },
    pass({ targets, clear }, draw) {
      if (inPass) {
        throw new Error(
          'A pass (and so `lit`) cannot start inside another. Run them one after the other.',
        );
      }
      checkTargets(targets);
      checkColor('clear', clear ?? 0);
      const { view } = batch;
      // A target of its own size has its own pixels; one that matches the frame keeps the view.
      const { size } = targets[0];
      inPass = true;
      const items = batch.gather(() =>
        batch.under(size ? plainView({ x: 0, y: 0, ...size }) : view, () => draw(g)),
      );
      inPass = false;
      batch.add({ kind: 'pass', view, targets: [...targets], clear, items });
    },
  };

  return {
    record(drawables, { width, height }, blending, over) {
      const earlier = last?.drawables === drawables ? last : undefined;
      const { quads, motion } = buffers[last?.frame.quads === buffers[0].quads ? 1 : 0];
      before = blending && earlier?.batch.blending ? earlier.batch : undefined;
      batch = new Batch({ width, height }, quads, motion, blending);
      quads.count = 0;
      quads.styles.reset();
      motion.reset(before?.motion);
      inPass = false;
      layouts.countFrame();

      for (const drawable of drawables) {
        ctx = drawable.ctx!;
        cursor = '';
        drawable.scene.draw(g);
      }
      over?.(g);
      batch.finish();
      blinking.update(batch, before);
      const lines = before ? stretch(motion, quads, batch.spans, before.spans) : [];
      const scenes = earlier?.frame.scenes ?? drawables.map((drawable) => drawable.ctx);
      const frame = {
        width,
        height,
        items: batch.items,
        quads,
        lines,
        scenes,
        cursor,
        blending,
        moves: motion.moves,
      };
      last = { drawables, batch, frame };
      return frame;
    },
  };
}
