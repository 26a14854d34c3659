/** YouTube Playables (https://developers.google.com/youtube/gaming/playables). Only `npm run youtube` ships this. */
import { globalOf, type Platform } from './platform';

interface Sdk {
  IN_PLAYABLES_ENV: boolean;
  game: {
    firstFrameReady(): void;
    gameReady(): void;
    loadData(): Promise<string>;
    saveData(text: string): Promise<void>;
  };
  system: {
    getLanguage(): Promise<string>;
    isAudioEnabled(): boolean;
    onAudioEnabledChange(listener: (on: boolean) => void): void;
    onPause(listener: () => void): void;
    onResume(listener: () => void): void;
  };
  ads: { requestInterstitialAd(): Promise<void>; requestRewardedAd(id: string): Promise<boolean> };
}

const MAX_BYTES = 3 * 1024 * 1024;

let sdk: Sdk;

export const platform: Platform = {
  forbids: ['fullscreen', 'links', 'files', 'mute', 'escape', 'visibility', 'localStorage'],
  async start({ pause, mute }) {
    sdk = await globalOf('ytgame');
    if (!sdk.IN_PLAYABLES_ENV) throw new Error('This is not YouTube.');
    sdk.game.firstFrameReady();
    mute(!sdk.system.isAudioEnabled());
    sdk.system.onAudioEnabledChange((on) => mute(!on));
    sdk.system.onPause(() => pause(true));
    sdk.system.onResume(() => pause(false));
  },
  storage: {
    load: () => sdk.game.loadData(),
    save: (text) => sdk.game.saveData(text),
    fits: (text) => new Blob([text]).size < MAX_BYTES,
  },
  language: () => sdk.system.getLanguage(),
  loaded: () => sdk.game.gameReady(),
  ad: (kind) =>
    kind === 'reward'
      ? sdk.ads.requestRewardedAd('reward')
      : sdk.ads.requestInterstitialAd().then(() => true),
};
