/** Passing notices over the top of the game, which plays on under them. */
import { addButton, addElement, TEXT_STYLE, type Stage } from './stage';

/** Something that the player can do about a notice. */
export interface Offer {
  label: string;
  accept(): void;
  decline(): void;
}

export interface Notices {
  show(text: string, offer?: Offer): void;
  /** Takes down a notice that is no longer true. It can show again at once. */
  forget(text: string): void;
  clear(): void;
}

// In milliseconds. A game that saves on every tick would otherwise never be rid of its notice.
const PLAIN_TIME = 8000;
const OFFER_TIME = 30_000;
const QUIET_TIME = 60_000;

export function createNotices({ root, translate }: Stage): Notices {
  const list = addElement(
    root,
    'div',
    'position:absolute;z-index:1;left:0;right:0;top:env(safe-area-inset-top,0px);' +
      'display:grid;justify-items:center;gap:2px;pointer-events:none',
  );
  const shown = new Map<string, { element: HTMLElement; time: number }>();

  function remove(element: HTMLElement): void {
    if (element.contains(document.activeElement)) root.focus({ preventScroll: true });
    element.remove();
  }

  return {
    show(text, offer) {
      const time = performance.now();
      if (time - (shown.get(text)?.time ?? -Infinity) < QUIET_TIME) return;
      const element = addElement(
        list,
        'div',
        `${TEXT_STYLE};font-size:13px;display:flex;flex-wrap:wrap;align-items:center;gap:.6em;padding:.4em .8em;max-width:80ch`,
      );
      shown.set(text, { element, time });
      element.setAttribute('role', 'alert');
      addElement(element, 'span', '').textContent = translate(text);
      setTimeout(() => remove(element), offer ? OFFER_TIME : PLAIN_TIME);
      if (!offer) return;
      addButton(element, translate(offer.label), offer.accept);
      addButton(element, translate('Close'), () => {
        remove(element);
        offer.decline();
      });
    },
    forget(text) {
      shown.get(text)?.element.remove();
      shown.delete(text);
    },
    clear() {
      for (const { element } of shown.values()) remove(element);
      shown.clear();
    },
  };
}
