/** The overlay's tree of the scenes' states and the shared objects. It finds a thing in the picture, and changes a value. */
import type { FolderApi } from 'tweakpane';
import { describe, messageOf } from '../base/errors';
import type { Rect } from '../base/geometry';
import { addElement } from '../browser/stage';
import { stateOf } from '../core/scene';
import { worldPointer } from './guides';
import type { DevSession } from './session';
import { boxOf, pathToThing } from './things';
import { Row } from './tree';

export interface Inspector {
  /** Call after each frame. */
  update(): void;
  /** The box of the thing that was last found. */
  found(): Rect | undefined;
}

/** While the game runs, the tree is read this often. */
const TICKS_PER_REFRESH = 10;

/** A text stays a text. Anything else is typed as JSON. */
function parse(text: string, old: unknown): unknown {
  if (typeof old === 'string') return text;
  if (typeof old === 'number' && text.trim() && !Number.isNaN(Number(text))) return Number(text);
  try {
    if (typeof old !== 'number') return JSON.parse(text);
  } catch {
    // It is said below.
  }
  throw new Error(
    `${describe(text)} is not ${typeof old === 'number' ? 'a number' : 'JSON, such as true or "text"'}.`,
  );
}

export function createInspector(
  folder: FolderApi,
  session: DevSession,
  signal: AbortSignal,
): Inspector {
  const { runner } = session;
  const { root } = runner.stage;
  let isFinding = false;
  let marked: Row | undefined;
  let shown = { simulation: session.simulation, tick: -Infinity };

  /** The top scene first. */
  function roots(): Map<string, unknown> {
    const { stack, shared } = session.simulation;
    const scenes = stack.map(({ name, scene }, at): [string, unknown] => [
      at > 0 ? `${name} (${at + 1})` : name,
      stateOf(scene) ?? {},
    ]);
    return new Map([...scenes.reverse(), ['ctx.shared', shared]]);
  }

  function edit(owner: object, step: unknown, text: string): void {
    try {
      const isEntry = owner instanceof Map && owner.has(step);
      const key = step as string;
      if (!isEntry && !Object.hasOwn(owner, key)) throw new Error('That cannot be changed here.');
      const value = parse(text, isEntry ? owner.get(step) : Reflect.get(owner, key));
      if (isEntry) owner.set(step, value);
      else if (!Reflect.set(owner, key, value)) throw new Error(`${key} cannot be set.`);
      session.exclusively(() => session.timeline.restartRecording());
      session.note(`${key} is now ${describe(value)}. The recording starts afresh here.`);
    } catch (error) {
      session.note(messageOf(error));
    }
    root.focus();
    tree.show({}, roots());
  }

  function find(event: PointerEvent): void {
    if (!(isFinding || event.altKey) || event.target !== runner.stage.canvas) return;
    event.stopImmediatePropagation();
    isFinding = false;
    const point = runner.scaler.toNative(event.clientX, event.clientY);
    // A HUD's things are placed on the screen, and not in the world.
    const path =
      pathToThing(roots(), [worldPointer(runner, point)]) ?? pathToThing(roots(), [point]);
    marked?.mark(false);
    folder.expanded = true;
    tree.show({}, roots());
    marked = path && tree.reveal(path);
    marked?.mark(true);
    session.note(
      path ? `Found ${path.join(' > ')}.` : 'Nothing in the state has its x and y there.',
    );
    session.onFrameEnd();
  }

  const button = folder.addButton({ title: 'Find in the picture' }).on('click', () => {
    isFinding = true;
    session.paused = true;
    session.note('Click a thing in the picture. Alt+click does this at any time.');
  });
  const box = addElement(
    button.element.parentElement!,
    'div',
    'max-height:34vh;overflow:auto;color:#ddd;font:11px/1.5 monospace;margin:4px 4px 0 -12px',
  );
  box.ariaLabel = 'State';
  const tree = Row.root(box, edit);
  root.addEventListener('pointerdown', find, { capture: true, signal });
  tree.show({}, roots());
  tree.reveal([...roots().keys()].slice(0, 1));

  return {
    found: () => boxOf(marked?.shown),
    update() {
      const { simulation } = session;
      const wait =
        session.paused || runner.failed || shown.simulation !== simulation ? 0 : TICKS_PER_REFRESH;
      const isSame =
        shown.simulation === simulation && shown.tick === simulation.tick && !runner.failed;
      if (isSame || !folder.expanded || Math.abs(simulation.tick - shown.tick) < wait) return;
      shown = { simulation, tick: simulation.tick };
      tree.show({}, roots());
    },
  };
}
