/** Poki (https://sdk.poki.com). It syncs `localStorage` by itself. Only `npm run poki` ships this. */
import { globalOf, type Platform } from './platform';

interface Sdk {
  init(): Promise<unknown>;
  getLanguage?(): string;
  gameLoadingFinished(): void;
  gameplayStart(): void;
  gameplayStop(): void;
  commercialBreak(onStart: () => void): Promise<unknown>;
  rewardedBreak(onStart: () => void): Promise<boolean>;
}

/** Keys and the wheel must not scroll Poki's page. The engine's own messages and fields still need theirs. */
function preventScrolling(event: Event): void {
  const { type, code, ctrlKey } = event as KeyboardEvent;
  const scrolls = type === 'wheel' || /^(Arrow|Page|Space|Home|End)/.test(code);
  const isOwn = (event.target as Element).closest?.('input, button, [role=alert]');
  if (scrolls && !ctrlKey && !isOwn) event.preventDefault();
}

let sdk: Sdk;

export const platform: Platform = {
  forbids: ['bars', 'fullscreen', 'links'],
  async start() {
    for (const type of ['keydown', 'wheel']) {
      addEventListener(type, preventScrolling, { passive: false });
    }
    sdk = await globalOf('PokiSDK');
    // It rejects under an ad blocker, and the rest still works.
    await sdk.init().catch(() => {});
  },
  language: () => sdk.getLanguage?.(),
  loaded: () => sdk.gameLoadingFinished(),
  playing: (on) => (on ? sdk.gameplayStart() : sdk.gameplayStop()),
  waitsForInput: true,
  async ad(kind, onStart) {
    if (kind === 'reward') return sdk.rewardedBreak(onStart);
    let hasStarted = false;
    await sdk.commercialBreak(() => {
      hasStarted = true;
      onStart();
    });
    return hasStarted;
  },
};
