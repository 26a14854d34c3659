/** The controls screen: every binding of each player, and the two questions that change them. */
import { unknownName } from '../../base/errors';
import { TICKS_PER_SECOND } from '../../core/clock';
import type { Context, Scene } from '../../core/scene';
import { isForMenus, isPad } from '../../input/bindings';
import type { ActionName } from '../../input/controls';
import type { Input } from '../../input/input';
import { createQuestion } from '../ui/question';
import type { Theme } from '../ui/theme';
import { button, label, note, type Widget } from '../ui/widgets';
import { createScreenMenu } from './common';

/** Headings, each with a player's actions. */
export type Players = Record<string, readonly ActionName[]>;

type MenuName = 'list' | 'listening' | 'listeningToPad' | 'reset';

/** A player with nothing to press is not left waiting. */
const PATIENCE = 5 * TICKS_PER_SECOND;

/** `aimLeft` and `aim_left` are "Aim left". */
function nameOf(action: string): string {
  const words = action.replace(/([a-z])([A-Z\d])/g, '$1 $2').replace(/[_-]+/g, ' ');
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}

/** Each heading with its actions. Those of no player come last, so that no change is out of sight. */
function groupsOf(players: Players, actions: string[]): [string, readonly string[]][] {
  const listed: string[] = Object.values(players).flat();
  for (const action of listed.filter((one) => !actions.includes(one))) {
    throw unknownName('action', action, actions, 'It is in the option "players".');
  }
  const rest = actions.filter((action) => !isForMenus(action) && !listed.includes(action));
  const heading = listed.length > 0 && rest.length > 0 ? 'Everyone' : '';
  return [...Object.entries(players), [heading, rest]];
}

export function controlsScreen(ctx: Context, theme: Theme, players: Players): Scene {
  const input: Input<string> = ctx.input;
  const { pointer } = input;
  const { word } = ctx.language;
  const groups = groupsOf(players, Object.keys(input.bindings));
  const state = {
    showing: 'list' as MenuName,
    /** The action that was last chosen, or `''` for Reset, and what came of it. */
    action: '',
    result: '',
    ticksLeft: 0,
    isClicking: false,
  };

  /** Under its player's heading, `left2` needs no number. */
  function nameIn(heading: string, action: string): string {
    return word(
      nameOf(Object.hasOwn(players, heading) ? action.replace(/(?<=\D)\d+$/, '') : action),
    );
  }
  function fullNameOf(action: string): string {
    const [heading] = groups.find(([, actions]) => actions.includes(action))!;
    return nameIn(heading, action) + (Object.hasOwn(players, heading) ? ` (${word(heading)})` : '');
  }
  function describe(action: string): string {
    const controls = input.bindings[action];
    const keys = controls
      .filter((control) => !isPad(control))
      .map((control) => word(input.label(control)));
    const buttons = controls
      .filter(isPad)
      .map((control) => word('Pad {1}', word(input.label(control))));
    const touch = input.lastDevice === 'touch' ? word(input.prompt(action)) : '';
    // A name is not broken over two lines.
    const names = [touch, ...keys, ...buttons].map((name) => name.replaceAll(' ', '\u00a0'));
    return names.filter(Boolean).join(', ') || word('None');
  }

  function show(showing: MenuName, result = ''): void {
    Object.assign(state, { showing, result, ticksLeft: PATIENCE, isClicking: false });
  }
  const cancel = (): void => show('list');
  function choose(action: string): void {
    state.action = action;
    if (input.lastDevice === 'touch') show('list', 'Use a keyboard or a pad to change this.');
    else show(isPad(input.lastDevice) ? 'listeningToPad' : 'listening');
  }
  function bind(control: string): void {
    // Players share a keyboard, but each has a pad of their own.
    const lists: (readonly string[])[] = Object.values(players);
    const isOwnPad = isPad(control) && lists.flat().includes(state.action);
    const except = isOwnPad ? lists.filter((list) => !list.includes(state.action)).flat() : [];
    const others = input.rebind(state.action, control, except).map(fullNameOf);
    show('list', others.length > 0 ? word('Swapped with {1}.', others.join(', ')) : '');
  }
  function askToReset(): void {
    state.action = '';
    menus.reset.state.focus = 1;
    show('reset');
  }
  function reset(): void {
    input.resetBindings();
    show('list', 'The controls are reset.');
  }

  const resultOf = (action: string): Widget =>
    note(() => (state.action === action ? state.result : ''));
  const rowsOf = (heading: string, action: string): Widget[] => [
    {
      text: () => nameIn(heading, action),
      value: () => describe(action),
      press: () => choose(action),
      wraps: true,
    },
    resultOf(action),
  ];
  const list = [
    label('Controls'),
    ...groups.flatMap(([heading, actions]) => [
      ...(heading ? [label(heading)] : []),
      ...actions.flatMap((action) => rowsOf(heading, action)),
    ]),
    button('Reset', askToReset),
    resultOf(''),
    button('Back', ctx.pop),
  ];
  const listening = [
    note(() => word('Press a key or button for {1}, or wait to cancel.', fullNameOf(state.action))),
    button('Cancel', cancel, () => (state.action === 'pause' ? '' : word(input.prompt('pause')))),
    // Any other left click is how a mouse gets out.
    button('Use the left mouse button', () => bind('MouseLeft')),
  ];
  const question = { text: 'Reset all controls?', yes: 'Reset', no: 'Cancel', theme };
  const menus = {
    list: createScreenMenu(ctx, list, theme, 320),
    listening: createScreenMenu(ctx, listening, theme, 240, cancel),
    listeningToPad: createScreenMenu(ctx, listening.slice(0, 1), theme, 240, cancel),
    reset: createQuestion(ctx, { ...question, onAnswer: (isYes) => (isYes ? reset() : cancel()) }),
  };

  const isListening = (): boolean => state.showing.startsWith('listening');

  function listen(): void {
    const control = input.listen();
    input.takeForMenu();
    state.ticksLeft--;
    state.isClicking ||= pointer.pressed && !pointer.double;
    // The pause keys cancel, unless it is those that are being chosen.
    const isCancel = state.action !== 'pause' && (control === 'Escape' || input.pressed('pause'));
    if (isCancel || state.ticksLeft === 0) cancel();
    else if (control && control !== 'MouseLeft') bind(control);
    else menus[state.showing].update();
    if (isListening() && state.isClicking && pointer.released) cancel();
  }

  return {
    state: Object.assign(state, { menu: menus.list.state }),
    update() {
      if (isListening()) listen();
      else menus[state.showing].update();
      // From this tick on, so that the very next press is heard.
      if (isListening()) input.listen();
    },
    draw: (g) => menus[state.showing].draw(g),
  };
}
