/** The engine's entry for tests, which run under Node. */
export { headless, replay, type HeadlessGame } from './headless';
