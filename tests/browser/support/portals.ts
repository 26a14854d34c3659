// Stand-ins for the portals' scripts. Each notes its calls in `portal.log`, and what its portal would refuse in `portal.faults`.

/** What all three share. A test sets `adIs`, and ends an ad that shows with `endAd`. */
function base() {
  const kept = sessionStorage;
  const portal = (window.portal = {
    log: [],
    faults: [],
    adIs: 'shown',
    ...JSON.parse(kept.settings ?? '{}'),
  });
  const has = (name) => portal.log.includes(name);
  const must = (isSo, fault) => isSo || portal.faults.push(fault);
  const isPlaying = () => portal.log.findLast((name) => /^(start|stop)$/.test(name)) === 'start';
  function call(name, after) {
    must(!after || has(after), `${name} before ${after}`);
    must(/^(start|stop|ad|save|load)$/.test(name) || !has(name), `${name} twice`);
    portal.log.push(name);
  }
  function play(on) {
    must(on !== isPlaying(), 'the same twice');
    must(!portal.endAd, 'an event during an ad');
    call(on ? 'start' : 'stop', 'loaded');
  }
  function ad(onStart) {
    must(!isPlaying() && !portal.endAd, 'an ad during play, or during another');
    call('ad', 'loaded');
    return new Promise((resolve, reject) => {
      if (portal.adIs === 'failing') reject(undefined);
      if (portal.adIs !== 'shown') return;
      onStart?.();
      portal.endAd = () => (delete portal.endAd, resolve(true));
    });
  }
  const init = () =>
    new Promise((done) => portal.isSilent || setTimeout(() => done(call('init')), 50));
  const bytesOf = (text) => new Blob([text]).size;
  return { portal, kept, has, must, call, play, ad, init, bytesOf };
}

function poki({ call, play, ad, init }) {
  window.PokiSDK = {
    init,
    getLanguage: () => 'de',
    gameLoadingFinished: () => call('loaded', 'init'),
    gameplayStart: () => play(true),
    gameplayStop: () => play(false),
    commercialBreak: (onStart) =>
      ad(onStart).then(
        () => {},
        () => {},
      ),
    rewardedBreak: (onStart) => ad(onStart).catch(() => false),
  };
}

function crazygames({ portal, kept, call, play, ad, init, bytesOf }) {
  const game = {
    settings: { muteAudio: false },
    addSettingsChangeListener: (hear) => (portal.mute = (muteAudio) => hear({ muteAudio })),
    loadingStart: () => call('loading', 'init'),
    loadingStop: () => call('loaded', 'loading'),
    gameplayStart: () => play(true),
    gameplayStop: () => play(false),
  };
  const data = {
    getItem: (key) => (call('load', 'init'), JSON.parse(kept.data ?? '{}')[key] ?? null),
    setItem(key, value) {
      const all = JSON.stringify({ ...JSON.parse(kept.data ?? '{}'), [key]: value });
      if (portal.isFull || bytesOf(all) > 1_048_576) throw { code: 'dataLimitExcedeed' };
      kept.data = all;
    },
  };
  const requestAd = (_, { adStarted, adFinished, adError }) =>
    void ad(adStarted).then(adFinished, adError);
  const user = { systemInfo: { locale: 'de-DE' } };
  window.CrazyGames = {
    SDK: { environment: 'crazygames', init, game, data, user, ad: { requestAd } },
  };
}

function youtube({ portal, kept, must, call, ad, bytesOf }) {
  const forbid = (name) => ({ get: () => void must(false, name) });
  Object.defineProperty(window, 'localStorage', forbid('localStorage'));
  Object.defineProperty(document, 'hidden', forbid('document.hidden'));
  Object.defineProperty(navigator, 'languages', forbid('navigator.languages'));
  addEventListener('keydown', (event) =>
    setTimeout(() => must(event.key !== 'Escape' || !event.defaultPrevented, 'Escape')),
  );
  const host = {};
  portal.pause = (on) => (on ? host.pause() : host.resume());
  window.ytgame = {
    IN_PLAYABLES_ENV: true,
    game: {
      firstFrameReady: () => call('loading'),
      gameReady: () => call('loaded', 'loading'),
      async loadData() {
        if (portal.isSilent) await new Promise(() => {});
        if (portal.cannotLoad) throw undefined;
        call('load');
        return kept.data ?? '';
      },
      async saveData(text) {
        call('save', 'load');
        must(bytesOf(text) < 3 * 2 ** 20, 'a save of over 3 MiB');
        if (portal.isFull) throw undefined;
        kept.data = text;
      },
    },
    system: {
      getLanguage: async () => 'de-DE',
      isAudioEnabled: () => true,
      onAudioEnabledChange: (hear) => (portal.mute = (on) => hear(!on)),
      onPause: (hear) => (host.pause = hear),
      onResume: (hear) => (host.resume = hear),
    },
    ads: { requestInterstitialAd: () => ad().then(() => {}), requestRewardedAd: () => ad() },
  };
}

const scriptOf = (portal) => `(${portal})((${base})())`;

export const STAND_INS = {
  poki: ['https://game-cdn.poki.com/scripts/v2/poki-sdk.js', scriptOf(poki)],
  crazygames: ['https://sdk.crazygames.com/crazygames-sdk-v3.js', scriptOf(crazygames)],
  youtube: ['https://www.youtube.com/game_api/v1', scriptOf(youtube)],
};
