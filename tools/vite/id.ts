/** Games on itch.io share one origin, so two with one `id` would share their players' saves. */
import { randomUUID } from 'node:crypto';
import type { Plugin } from 'vite';
import type { GameConfig } from '../config.ts';

const SAMPLE = { id: 'pixelfit-last-lantern', title: 'Last Lantern' };

export function idPlugin({ id, title }: GameConfig): Plugin {
  return {
    name: 'pixelfit:id',
    configResolved({ command, logger }) {
      if (id !== SAMPLE.id || title === SAMPLE.title) return;
      const fresh =
        `${title.toLowerCase().replace(/[^a-z0-9]+/g, '-')}-${randomUUID().slice(0, 8)}`.replace(
          /^-+|-(?=-)/g,
          '',
        );
      const message =
        `"${title}" still has the sample's id, so it would share its saves with other games.\n` +
        `In src/game/config.ts, paste:  id: '${fresh}',`;
      if (command === 'build') throw Object.assign(new Error(message), { stack: message });
      logger.warn(message);
    },
  };
}
