/** What the engine tells the player about their saves. A language's `words` can translate it. */

export interface Notice {
  text: string;
  /** What the player can do about it. */
  offer?: 'restore' | 'export';
}

const LOST_ON_CLOSING = 'What you do now is lost when you close the game.';

export const NOTICES = {
  blocked: { text: `This browser does not let the game save. ${LOST_ON_CLOSING}`, offer: 'export' },
  full: {
    text: `This browser's storage is full, so the game cannot save. ${LOST_ON_CLOSING}`,
    offer: 'export',
  },
  notLoaded: {
    text: `Your saves could not be loaded, and are left as they are. ${LOST_ON_CLOSING}`,
    offer: 'export',
  },
  platformFull: { text: `There is no room for more saves. ${LOST_ON_CLOSING}`, offer: 'export' },
  notSent: {
    text: 'The latest save has not been stored yet. The game keeps trying.',
    offer: 'export',
  },
  temporary: {
    text: 'This browser forgets saves when it closes. Export to keep your progress.',
    offer: 'export',
  },
  unreadable: {
    text: `This version of the game cannot read your save, which is safe until an update. ${LOST_ON_CLOSING}`,
  },
  damaged: { text: 'A save is damaged, and cannot be read.' },
  olderGame: {
    text: 'This is an older version of the game. Your save from the newer one is kept, and you can restore it there.',
  },
  idleTab: {
    text: 'The game is being played in another tab, so this one does not save until you play here.',
  },
  otherTab: {
    text: 'The game was also saved in another tab. That save is kept as a copy.',
    offer: 'restore',
  },
  otherVersion: {
    text: 'You last played an older version of the game. Your save from the newer one is kept as a copy.',
    offer: 'restore',
  },
  unseenCopy: { text: 'Another save of this game is kept as a copy.', offer: 'restore' },
  noRoomForCopy: {
    text: 'This browser has no room for a copy of a save, so that lasts only until you close the game.',
    offer: 'restore',
  },
  oldestCopyGone: { text: 'The oldest copy of a save has made way for a newer one.' },
} as const satisfies Record<string, Notice>;

/** How the list of copies names each. */
export const REASONS = {
  tab: 'From another tab',
  version: 'From before you played an older version',
  import: 'From before an import',
  restore: 'From before a restore',
  update: 'From before an update',
};
