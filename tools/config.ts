/** The shape of `src/game/config.ts`: what the build needs to know about a game. */
export interface GameConfig {
  /** Names the game's storage and its zip. */
  id: string;
  title: string;
  description: string;
  /** A square PNG in public/, for the tab and the home screen; `'icon.png'`. */
  icon?: string;
  /** A 1200x630 image in public/, for links to the game in chats and feeds. */
  card?: string;
  /** The game's public address. Most sites show the card only if they are given this. */
  url?: string;
  /** Makes `npm run build` a game that can be installed, and played offline. */
  offline?: boolean;
  /** Folders of public/assets that load only when `ctx.assets.load` asks for them. */
  lazy?: string[];
  /** Files and folders of public/assets to pass over, as in a .gitignore: `['*.psd', 'drafts']`. */
  ignore?: string[];
  /** Files and folders outside public/assets whose hidden image layers and level backgrounds ship: `['art/sky.png']`. */
  include?: string[];
  /** Pixel fonts from npm packages, by the key that each is to have. */
  fonts?: Record<string, PackageFont>;
}

export interface PackageFont {
  /** As in an import: `'galmuri/dist/Galmuri9.ttf'`. */
  file: string;
  /** In pixels; found from the outlines by default. */
  size?: number;
  /** Which characters to keep; all by default. */
  keep?: RegExp;
}
