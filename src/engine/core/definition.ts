/**
 * A whole game as data: what `startGame` runs in a browser and `headless` under Node.
 *
 *     export const game: Definition = { id: 'my-game', assets, scenes: { title, play } };
 */
import { check, checkList, checkWhole } from '../base/checks';
import { unknownName } from '../base/errors';
import { seedOf } from '../base/random';
import { checkControls, type Bindings } from '../input/controls';
import { fitOptions, type FitOptions } from './fit';
import type { FontKey } from '../assets/keys';
import type { Languages } from './language';
import type { AssetManifest } from '../assets/pack';
import type { SceneFunction } from './scene';
import { actionsOf, type TouchControl } from '../input/touch';

/** Describes a game. */
export interface Definition extends Partial<FitOptions> {
  /** Names the game's storage. Games on itch.io share one origin, so make it your own. */
  id: string;
  /** Scene functions by name. The first one starts. */
  scenes: Record<string, SceneFunction>;
  /** The default export of `virtual:assets`. */
  assets?: AssetManifest;
  /** Action names, each with the keys and buttons that trigger it. */
  actions?: Bindings;
  /** On-screen sticks and buttons for touch players. */
  touch?: readonly TouchControl[];
  /** Fonts to take each letter from, in order. The bundled one is last, unless it is listed. */
  fonts?: readonly FontKey[];
  /** By code. The first is for players of any other. */
  languages?: Languages;
  /** The clear colour, as 0xRRGGBB; black by default. */
  background?: number;
  /** The colour of the bars; black by default. */
  letterbox?: number;
  /** Whether a player whose game crashes is offered a replay file; true by default. */
  crashReplays?: boolean;
  /** Of `ctx.random`: a number or a text. A fresh one by default. */
  seed?: number | string;
}

/** Throws an error that names the first option that is wrong. */
export function checkDefinition(definition: Definition): void {
  const { id, scenes, actions = {}, background = 0, letterbox = 0, seed = 0 } = definition;
  check(typeof id === 'string' && id.trim() !== '', 'id', 'a name such as "my-game"', id);
  const named = Object.entries(scenes ?? {});
  check(named.length > 0, 'scenes', 'an object of scene functions', scenes);
  for (const [name, scene] of named) {
    check(typeof scene === 'function', `scenes.${name}`, 'a function', scene);
    if (/^class\b/.test(String(scene))) {
      throw new Error(
        `The scene "${name}" is a class. Write (ctx, params) => new ${scene.name}(ctx, params).`,
      );
    }
  }
  for (const [name, controls] of Object.entries(actions)) {
    check(Array.isArray(controls), `actions.${name}`, 'a list of keys', controls);
    checkControls(name, controls);
  }
  for (const action of definition.touch?.flatMap(actionsOf) ?? []) {
    if (Object.hasOwn(actions, action)) continue;
    throw unknownName('action', action, Object.keys(actions), 'It is in the option "touch".');
  }
  checkList('fonts', definition.fonts ?? []);
  const { languages } = definition;
  const names = Object.values(languages ?? {}).map((language) => typeof language?.name);
  const areNamed = names.length > 0 && names.every((type) => type === 'string');
  check(!languages || areNamed, 'languages', "such as { en: { name: 'English' } }", languages);
  checkWhole('background', background, 0, 0xffffff);
  checkWhole('letterbox', letterbox, 0, 0xffffff);
  seedOf(seed);
  fitOptions(definition);
}
