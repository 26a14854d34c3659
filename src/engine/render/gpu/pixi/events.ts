/**
 * Brings Pixi's pointer events to the objects in `ctx.pixi`. Pixi listens to the page as usual, but
 * knows only one root, at the canvas's scale. Each layer is a root here, under its own view.
 */
import 'pixi.js/events';
import {
  EventBoundary,
  EventSystem,
  Rectangle,
  Ticker,
  updateRenderGroupTransforms,
} from 'pixi.js';
import type { Container, FederatedMouseEvent, WebGLRenderer } from 'pixi.js';
import { contains, type Point } from '../../../base/geometry';
import type { Transform } from '../../../draw/camera';
import type { PixiLayer } from '../../../draw/draw';
import { transformAt, type ItemOf } from '../../frame';
import type { Page } from './support';

const NOWHERE = new Rectangle();

/** Puts a layer's holder under a view. Pixi's global positions are then native pixels from the view's corner. */
export function place(holder: Container, { x, y, zoom }: Transform, clip: Point): void {
  holder.position.set(x - clip.x, y - clip.y);
  holder.scale.set(zoom);
}

export class PixiEvents {
  /** Those that take events, bottom first. */
  items: ItemOf<'pixi'>[] = [];
  private readonly system: EventSystem;
  private readonly boundaries = new WeakMap<Container, EventBoundary>();

  constructor(
    renderer: WebGLRenderer,
    page: Page,
    private readonly holders: ReadonlyMap<PixiLayer, Container>,
  ) {
    // The renderer has none if the game's first file with Pixi in it was imported lazily.
    this.system = renderer.events ?? new EventSystem(renderer);
    this.system.init({});
    // That has started Pixi's own frame loop again.
    Ticker.system.stop();
    this.system.mapPositionToPoint = (point, x, y) => Object.assign(point, page.toNative(x, y));
    this.system.rootBoundary.mapEvent = (event) => this.route(event as FederatedMouseEvent);
  }

  destroy(): void {
    this.system.setTargetElement(null as never);
  }

  private route(event: FederatedMouseEvent): void {
    const items = this.items.filter(({ layer }) => this.holders.has(layer)).reverse();
    let isTaken = false;
    this.system.rootBoundary.cursor = 'default';
    for (const layer of new Set(items.map((item) => item.layer))) {
      // A layer may be drawn in several views.
      const own = items.filter((item) => item.layer === layer);
      const under = own.find(({ view }) => contains(view.clip, event.screen));
      isTaken = this.offer(event, under ?? own[0], isTaken || !under) || isTaken;
    }
  }

  /** Returns whether the event has hit anything. One that is `hidden` from the layer only ends its hovers and presses. */
  private offer(
    event: FederatedMouseEvent,
    { layer, view }: ItemOf<'pixi'>,
    hidden: boolean,
  ): boolean {
    const holder = this.holders.get(layer)!;
    const boundary = this.boundaries.get(holder) ?? new EventBoundary(holder);
    this.boundaries.set(holder, boundary);
    place(holder, transformAt(view, 0), view.clip);
    if (holder.renderGroup) updateRenderGroupTransforms(holder.renderGroup, true);
    event.global.set(event.screen.x - view.clip.x, event.screen.y - view.clip.y);
    holder.hitArea = hidden ? NOWHERE : null;
    const isHit = Boolean(boundary.hitTest(event.global.x, event.global.y));
    boundary.mapEvent(event);
    if (isHit) this.system.rootBoundary.cursor = boundary.cursor;
    return isHit;
  }
}
