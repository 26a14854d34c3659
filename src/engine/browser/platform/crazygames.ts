/** CrazyGames, SDK v3 (https://docs.crazygames.com). Only `npm run crazygames` ships this. */
import { globalOf, type Platform } from './platform';

interface Settings {
  muteAudio: boolean;
}

interface Sdk {
  environment: string;
  init(): Promise<unknown>;
  game: Record<'loadingStart' | 'loadingStop' | 'gameplayStart' | 'gameplayStop', () => void> & {
    settings: Settings;
    addSettingsChangeListener(listener: (settings: Settings) => void): void;
  };
  ad: {
    requestAd(kind: string, on: Record<'adStarted' | 'adFinished' | 'adError', () => void>): void;
  };
  data: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  user: { systemInfo: { locale?: string } };
}

const KEY = 'pixelfit';
/** Of all the data, as JSON. */
const MAX_BYTES = 1_048_576;

let sdk: Sdk;

export const platform: Platform = {
  forbids: ['fullscreen', 'links'],
  async start({ mute }) {
    sdk = (await globalOf<{ SDK: Sdk }>('CrazyGames')).SDK;
    await sdk.init();
    if (sdk.environment === 'disabled') throw new Error('This is not CrazyGames.');
    sdk.game.loadingStart();
    mute(sdk.game.settings.muteAudio);
    sdk.game.addSettingsChangeListener(({ muteAudio }) => mute(muteAudio));
    try {
      sdk.data.getItem(KEY);
    } catch (error) {
      console.warn('The data module is off, so saves stay in this browser.', error);
      delete platform.storage;
    }
  },
  storage: {
    load: () => sdk.data.getItem(KEY),
    save: (text) => sdk.data.setItem(KEY, text),
    fits: (text) => new Blob([JSON.stringify({ [KEY]: text })]).size < MAX_BYTES,
  },
  language: () => sdk.user.systemInfo.locale,
  loaded: () => sdk.game.loadingStop(),
  playing: (on) => (on ? sdk.game.gameplayStart() : sdk.game.gameplayStop()),
  ignoresLostFocus: true,
  ad: (kind, adStarted) =>
    new Promise((answer) =>
      sdk.ad.requestAd(kind === 'reward' ? 'rewarded' : 'midgame', {
        adStarted,
        adFinished: () => answer(true),
        adError: () => answer(false),
      }),
    ),
};
