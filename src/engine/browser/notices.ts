/** Passing notices over the top of the game, which plays on under them. */
import { addButton, addElement, takeDown, TEXT_STYLE, type Stage } from './stage';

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

export function createNotices({ root, notices, translate }: Stage): Notices {
  const shown = new Map<string, { element: HTMLElement; time: number }>();
  const remove = (element: HTMLElement): void => takeDown(root, element);

  function fill(element: HTMLElement, text: string, offer?: Offer): void {
    addElement(element, 'span', '').textContent = translate(text);
    if (!offer) return;
    addButton(element, translate(offer.label), offer.accept);
    addButton(element, translate('Close'), () => {
      remove(element);
      offer.decline();
    });
  }

  return {
    show(text, offer) {
      const time = performance.now();
      if (time - (shown.get(text)?.time ?? -Infinity) < QUIET_TIME) return;
      const element = addElement(
        notices,
        'div',
        `${TEXT_STYLE};display:flex;flex-wrap:wrap;align-items:center;gap:.6em;padding:.4em .8em;max-width:80ch`,
      );
      shown.set(text, { element, time });
      element.role = 'alert';
      // Opening the saves may bring a notice, just before the player's language is read from them.
      queueMicrotask(() => fill(element, text, offer));
      setTimeout(() => remove(element), offer ? OFFER_TIME : PLAIN_TIME);
    },
    forget(text) {
      takeDown(root, shown.get(text)?.element);
      shown.delete(text);
    },
    clear() {
      for (const { element } of shown.values()) remove(element);
      shown.clear();
    },
  };
}
