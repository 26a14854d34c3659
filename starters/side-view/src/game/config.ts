/** The game's name. The build reads this file too; docs/shipping.md has every field. */
export const config = {
  // Names the players' saves, so keep it once the game is out.
  id: 'pixelfit-wind-post',
  title: 'Wind Post',
  description: 'Carry a letter along the cliffs, from the harbour to the lighthouse.',
  icon: 'icon.png',
  card: 'card.png',
  offline: false,
  // The rooms take their tiles from these. As sprites, they would ship a second time.
  ignore: ['tilesets'],
};
