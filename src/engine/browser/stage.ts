/**
 * The game's corner of the page: a canvas that fills its host, and a place for messages. Styles
 * are set from script, which a strict Content-Security-Policy allows.
 */
import type { Size } from '../base/geometry';
import type { Forbidden } from '../core/host';
import type { Translate } from '../core/language';

export interface Stage {
  /** Fills the host, takes the focus and gets the pointer events. */
  root: HTMLElement;
  canvas: HTMLCanvasElement;
  /** Holds the passing notices. */
  notices: HTMLElement;
  /** Whether the host is the window, not an element of a page. */
  fillsWindow: boolean;
  /** False of what the platform forbids. */
  allows(what: Forbidden): boolean;
  /** Whether the tab is out of sight, as far as the platform lets the game know. */
  isHidden(): boolean;
  onVisibility(listener: () => void, signal: AbortSignal): void;
  /** Puts one of the engine's texts into the player's language. */
  translate: Translate;
  /** Covers the game with plain text, in place of the last such. */
  showMessage(text: string): HTMLElement;
  hideMessage(): void;
}

/** Of what index.html shows until the game starts. */
export const LOADING_ID = 'pixelfit-loading';

/** Of the engine's own messages. They grow if the player has chosen larger text. */
export const TEXT_STYLE =
  'background:#1a1c2cf0;color:#fff;font:calc(16px*var(--text-size,1))/1.5 monospace';

/** Adds an element to a parent. */
export function addElement<Tag extends keyof HTMLElementTagNameMap>(
  parent: Node,
  tag: Tag,
  css: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = css;
  return element;
}

export function addButton(parent: Element, text: string, press: () => void): HTMLButtonElement {
  const button = addElement(
    parent,
    'button',
    'font:inherit;padding:.7em;flex:none;pointer-events:auto',
  );
  button.textContent = text;
  button.onclick = press;
  return button;
}

/** Covers the game with plain text. */
export function addMessage(root: HTMLElement, text: string): HTMLElement {
  const message = addElement(
    root,
    'div',
    'position:absolute;inset:0;z-index:1;display:grid;place-content:safe center;gap:1em;' +
      `padding:1.5em;overflow:auto;${TEXT_STYLE};` +
      'white-space:pre-wrap;overflow-wrap:anywhere;user-select:text;-webkit-user-select:text',
  );
  message.role = 'alert';
  addElement(message, 'div', 'max-width:70ch').textContent = text;
  return message;
}

/** Removes an element, and gives the game the focus if that had it. */
export function takeDown(root: HTMLElement, element: HTMLElement | undefined): void {
  if (element?.contains(document.activeElement)) root.focus({ preventScroll: true });
  element?.remove();
}

export function createStage(
  parent: HTMLElement | undefined,
  native: Size,
  forbidden: readonly Forbidden[] = [],
): Stage {
  document.getElementById(LOADING_ID)?.remove();
  // The aspect ratio counts only where the host has no height of its own.
  const size = parent
    ? `position:relative;width:100%;height:100%;aspect-ratio:${native.width}/${native.height}`
    : 'position:fixed;inset:0';
  const root = addElement(
    parent ?? document.body,
    'div',
    `${size};overflow:hidden;outline:none;touch-action:none;user-select:none;` +
      '-webkit-user-select:none;-webkit-touch-callout:none;-webkit-tap-highlight-color:transparent',
  );
  root.tabIndex = 0;
  // So that screen readers pass the arrow keys on.
  root.role = 'application';
  root.ariaLabel = document.title;
  const canvas = addElement(
    root,
    'canvas',
    'position:absolute;left:0;top:0;box-sizing:content-box;max-width:none;max-height:none;width:100%;height:100%;image-rendering:pixelated',
  );
  const notices = addElement(
    root,
    'div',
    'position:absolute;z-index:2;left:0;right:0;top:env(safe-area-inset-top,0px);' +
      'display:grid;justify-items:center;gap:2px;pointer-events:none',
  );
  let message: HTMLElement | undefined;

  const stage: Stage = {
    root,
    canvas,
    notices,
    fillsWindow: !parent,
    allows: (what) => !forbidden.includes(what),
    isHidden: () => stage.allows('visibility') && document.hidden,
    onVisibility(listener, signal) {
      if (stage.allows('visibility')) {
        document.addEventListener('visibilitychange', listener, { signal });
      }
    },
    translate: (text) => text,
    showMessage(text) {
      stage.hideMessage();
      message = addMessage(root, text);
      return message;
    },
    hideMessage: () => takeDown(root, message),
  };
  return stage;
}
