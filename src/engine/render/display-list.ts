/**
 * What `draw` asked for on one tick. Frames between ticks show the same list again with its motion
 * blended, and a list equal to the last is not shown at all. Its records are reused, so a steady
 * game allocates none.
 */
import type { Rect } from '../base/geometry';
import type { PixiLayer } from '../core/draw';
import type { DrawState, Target } from '../core/draw-state';
import type { ParticleData } from '../core/particle-data';
import type { Blend } from '../core/pipeline';
import type { TileLayer } from '../core/tiles';
import { addLine, padLine } from './line';
import { Motion } from './motion';
import { Quads } from './quads';

/** The view that commands are drawn under. */
export class Place {
  clip: Rect = { x: 0, y: 0, width: 0, height: 0 };
  hasCamera = false;
  cameraX = 0;
  cameraY = 0;
  /** The camera's index in the list's motion, or -1. */
  cameraMotion = -1;
  zoom = 1;
  smooth = false;
  /** Parallax: the camera counts as being at camera x factor + bias. */
  factorX = 1;
  factorY = 1;
  biasX = 0;
  biasY = 0;

  copy(other: Place): this {
    return Object.assign(this, other);
  }

  equals(other: Place): boolean {
    const { x, y, width, height } = other.clip;
    const { clip } = this;
    return (
      clip.x === x &&
      clip.y === y &&
      clip.width === width &&
      clip.height === height &&
      this.hasCamera === other.hasCamera &&
      this.smooth === other.smooth &&
      this.cameraX === other.cameraX &&
      this.cameraY === other.cameraY &&
      this.zoom === other.zoom &&
      this.factorX === other.factorX &&
      this.factorY === other.factorY &&
      this.biasX === other.biasX &&
      this.biasY === other.biasY
    );
  }
}

/** The page of a run that holds only solid quads so far. */
export const ANY_PAGE = -1;
export const NO_FLASH = -1;
/** Of a pass. WebGL 2 promises this many. */
export const MOST_TARGETS = 4;

/** One step of the list. `pass` sends the steps up to the next `end` to its targets. */
export class Command {
  kind: 'quads' | 'tiles' | 'particles' | 'mesh' | 'effect' | 'pixi' | 'pass' | 'end' = 'end';
  place!: Place;
  /** What is drawn, by kind. Quads are the list's own. */
  subject: TileLayer | ParticleData | DrawState | PixiLayer | null = null;
  /** Of the subject's vertices or tiles. */
  revision = 0;
  /** Quads, or indices of a mesh. */
  start = 0;
  count = 0;
  /** Where the subject's (0, 0) is in the world, and the index of that point's motion. */
  x = 0;
  y = 0;
  motion = -1;
  page = ANY_PAGE;
  /** Whether any of the quads is a plain colour. */
  hasSolids = false;
  blend: Blend = 'normal';
  /** The flash of quads, the clear colour of a pass, or the look of tiles. */
  color = NO_FLASH;
  /** For animated tiles, in milliseconds. */
  time = 0;
  /** Only the first `uniformCount` are this command's. */
  uniforms = new Float32Array(0);
  uniformCount = 0;
  targets: readonly Target[] | undefined;
  sync: ((container: never) => void) | undefined;

  equals(other: Command): boolean {
    return (
      this.kind === other.kind &&
      this.subject === other.subject &&
      this.revision === other.revision &&
      this.start === other.start &&
      this.count === other.count &&
      this.x === other.x &&
      this.y === other.y &&
      this.page === other.page &&
      this.blend === other.blend &&
      this.color === other.color &&
      this.place.equals(other.place) &&
      this.hasSameLists(other)
    );
  }

  private hasSameLists({ uniforms, targets }: Command): boolean {
    for (let at = 0; at < this.uniformCount; at++)
      if (this.uniforms[at] !== uniforms[at]) return false;
    for (let at = 0; at < MOST_TARGETS; at++)
      if (this.targets?.[at] !== targets?.[at]) return false;
    return true;
  }
}

export class DisplayList {
  readonly quads = new Quads();
  readonly motion = new Motion(this.quads);
  readonly commands: Command[] = [];
  /** How many of `commands` are in use. */
  length = 0;
  width = 0;
  height = 0;
  /** Whether motion is tracked, and whether there is any. */
  blending = false;
  moves = false;
  /** Whether it holds Pixi objects, whose changes cannot be seen from here. */
  hasPixi = false;
  private readonly places: Place[] = [];
  private placeCount = 0;

  /** `before` is the list of the tick before, if there is one to blend from. */
  reset(width: number, height: number, blending: boolean, before?: DisplayList): void {
    this.length = this.placeCount = this.quads.count = 0;
    this.motion.reset(before?.motion);
    this.width = width;
    this.height = height;
    this.blending = blending;
    this.moves = this.hasPixi = false;
  }

  addPlace(like: Place): Place {
    return (this.places[this.placeCount++] ??= new Place()).copy(like);
  }

  addCommand(kind: Command['kind'], place: Place, subject: Command['subject']): Command {
    const command = (this.commands[this.length++] ??= new Command());
    command.kind = kind;
    command.place = place;
    command.subject = subject;
    command.revision = command.start = command.count = command.x = command.y = 0;
    command.motion = -1;
    command.page = ANY_PAGE;
    command.hasSolids = false;
    command.blend = 'normal';
    command.color = NO_FLASH;
    command.targets = command.sync = undefined;
    command.uniformCount = 0;
    return command;
  }

  /** Call when all is drawn. */
  finish(): void {
    this.quads.finish();
    if (this.blending) this.moves = this.motion.finish() || this.moves;
  }

  /** Draws each line whose ends moved differently as it was `lag` ticks ago. */
  stretchLines(lag: number): void {
    const { quads, motion } = this;
    if (motion.lines.length === 0) return;
    const { count } = quads;
    const back = (step: number): number => Math.round(-step * lag);
    for (const { x, y, span, nearStep, farStep, firstQuad, endQuad } of motion.lines) {
      const dx = span.x + back(farStep.x) - back(nearStep.x);
      const dy = span.y + back(farStep.y) - back(nearStep.y);
      quads.count = firstQuad;
      addLine(quads, x + back(nearStep.x), y + back(nearStep.y), dx, dy, span.color);
      padLine(quads, endQuad);
    }
    quads.count = count;
    quads.finish();
  }

  /** Whether showing this list would give the same picture as showing the other. */
  equals(other: DisplayList): boolean {
    if (this.hasPixi || this.length !== other.length) return false;
    if (!this.quads.equals(other.quads)) return false;
    for (let index = 0; index < this.length; index++) {
      if (!this.commands[index].equals(other.commands[index])) return false;
    }
    return true;
  }
}
