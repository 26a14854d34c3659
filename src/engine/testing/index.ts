/** The engine's entry for tests, which run under Node. */
export { headless, replay, type HeadlessGame } from './headless';
export { playtest, type PlaytestOptions, type PlaytestReport } from './playtest';
export type { Guidance, PlaytestGame } from './playtest/hooks';
export type { Fault } from './playtest/investigator';
