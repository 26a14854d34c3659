/** For `npm run playtest`, and the tests. */
import type { PlaytestGame } from '../engine/testing';
import { MAX_HEARTS, type Hero } from './hero';

export const goal = ({ scene }: PlaytestGame): boolean => scene === 'ending';

export const rules = {
  'Pip stays in the world': ({ state }: PlaytestGame<{ hero: Hero }>): boolean =>
    Math.abs(state.hero.y) < 1000,
  'Pip never has extra hearts': ({ state }: PlaytestGame<{ hero: Hero }>): boolean =>
    state.hero.hearts <= MAX_HEARTS,
};
