/** The controls of each action: the definition's, with the player's saved changes on top. */
import { unknownName } from '../base/errors';
import { checkControls, isControl } from './controls';

/** As `Bindings`, with names that no type vouches for. */
export type Table = Record<string, readonly string[]>;

/** Keeps only the actions that the player has changed, so that new defaults still reach the rest. */
export interface SavedBindings {
  read(): Table;
  write(changed: Table): void;
}

/** Gamepads and their controls both have names that begin so: `pad1`, `PadSouth`. */
export const isPad = (name: string): boolean => /^pad/i.test(name);

/** Menus keep their keys whatever the game's are, so that no player is locked out of them. */
export const isForMenus = (action: string): boolean => /^ui[A-Z]/.test(action);

export class BindingTable {
  current: Table = {};
  /** Every control that some action uses. */
  bound = new Set<string>();

  constructor(
    private readonly defaults: Table,
    private readonly saved: SavedBindings,
  ) {
    this.reload();
  }

  reload(): void {
    const saved = this.saved.read();
    this.current = { ...this.defaults };
    for (const action in this.defaults) {
      if (Array.isArray(saved[action])) this.current[action] = saved[action].filter(isControl);
    }
    this.bound = new Set(Object.values(this.current).flat());
  }

  of(action: string): readonly string[] {
    if (Object.hasOwn(this.current, action)) return this.current[action];
    throw unknownName('action', action, Object.keys(this.current), 'Declare it in "actions".');
  }

  /** The action's first control on the same kind of device as `like`, a device or a control. */
  first(action: string, like: string): string | undefined {
    return this.of(action).find((control) => isPad(control) === isPad(like));
  }

  rebind(action: string, control: string, except: readonly string[]): string[] {
    checkControls(action, [control]);
    const replaced = this.first(action, control);
    if (replaced === control) return [];
    const rivals = Object.keys(this.current).filter(
      (other) =>
        ![action, ...except].includes(other) &&
        !isForMenus(other) &&
        this.current[other].includes(control),
    );
    const changed = { ...this.saved.read() };
    const kept = this.of(action).filter((one) => one !== control && one !== replaced);
    changed[action] = [control, ...kept];
    for (const rival of rivals) {
      const swapped = this.current[rival].flatMap((one) =>
        one === control ? (replaced ?? []) : one,
      );
      changed[rival] = [...new Set(swapped)];
    }
    this.save(changed);
    return rivals;
  }

  save(changed: Table): void {
    this.saved.write(changed);
    this.reload();
  }
}

/** A control's name for the player. `keyLabels` says what their keyboard prints on each key. */
export function labelOf(control: string, keyLabels: Record<string, string>): string {
  const arrow = /^Arrow(\w+)/.exec(control)?.[1];
  if (arrow) return '←↑→↓'[['Left', 'Up', 'Right', 'Down'].indexOf(arrow)];
  return (
    keyLabels[control] ??
    control.replace(/^(Key|Digit|Pad)/, '').replace(/([a-z](?=[A-Z\d])|\d(?=[A-Z]))/g, '$1 ')
  );
}
