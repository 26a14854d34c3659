/** The shape of `src/game/config.ts`: what the build needs to know about a game. */
export interface GameConfig {
  /** Names the game's storage and its zip. */
  id: string;
  title: string;
  description: string;
  /** Folders of public/assets that load only when `ctx.assets.load` asks for them. */
  lazy?: string[];
  /** The native size, if not 480x320. */
  width?: number;
  height?: number;
}
