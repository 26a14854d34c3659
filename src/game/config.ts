/** The game's name. The build reads this file too. */
export const config = {
  // Games on itch.io share one storage, so every game needs an id of its own.
  id: 'pixelfit-last-lantern',
  title: 'Last Lantern',
  description: 'Carry the last light through the dark. A Pixelfit sample game.',
  icon: 'icon.png',
  card: 'card.png',
  offline: false,
  // The maps take their tiles from these. As a sprite, they would ship a second time.
  ignore: ['levels/tiles.*'],
  lazy: ['japanese'],
  fonts: {
    // Kana, kanji and their punctuation, from the family of the bundled font.
    'japanese/font': {
      file: 'galmuri/dist/Galmuri9.ttf',
      size: 10,
      keep: /[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]/,
    },
  },
};
