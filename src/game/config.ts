/** The game's name. The build reads this file too. */
export const config = {
  // Games on itch.io share one storage, so every game needs an id of its own.
  id: 'pixelfit-last-lantern',
  title: 'Last Lantern',
  description: 'Carry the last light through the dark. A Pixelfit sample game.',
  icon: 'icon.png',
  card: 'card.png',
  offline: false,
};
