/** Tells the player of a download that has failed. The game waits only for what it cannot do without. */
import { messageOf } from '../../base/errors';
import type { Ask } from '../../saves/transfer';
import { createNotices } from '../notices';
import type { Stage } from '../stage';
import { download, isRedeployed } from './download';

const UPDATED = 'The game has been updated since this page was opened.';

/** Resolves to what `read` makes of a file. `what` names it for the player. */
export type Request = <T>(url: URL, what: string, read: (file: Blob) => Promise<T>) => Promise<T>;

export interface Failures {
  /** Goes on for as long as the player tries again. */
  insist: Request;
  /** Only of the first, since with no network every sound fails. */
  tellOfSound(key: string, error: unknown): void;
  tellOfLanguage(name: string, error: unknown, retry: () => void): void;
}

export function createFailures(stage: Stage, ask: Ask, signal: AbortSignal): Failures {
  const { translate } = stage;
  const notices = createNotices(stage);
  /** Files that fail together share one question. */
  let asking: Promise<void> | undefined;
  let hasToldOfSound = false;

  function describe(what: string, error: unknown): string {
    // A status, such as 404, comes after the words.
    const cause = messageOf(error).replace(/^\D+(?=$| \d)/, (words) => translate(words));
    return translate('Could not load {1}: {2}.', what, cause);
  }

  async function askToRetry(failure: string): Promise<void> {
    const isStale = await isRedeployed();
    await ask(isStale ? UPDATED : failure, ['Try again']);
    // The files of this build are gone for good.
    if (isStale || (await isRedeployed())) location.reload();
    asking = undefined;
  }

  return {
    async insist(url, what, read) {
      for (;;) {
        try {
          return await download(url.href, read, signal);
        } catch (error) {
          signal.throwIfAborted();
          asking ??= askToRetry(`${describe(what, error)}\n${url.pathname}`);
          await asking;
        }
      }
    },
    tellOfSound(key, error) {
      if (!hasToldOfSound) notices.show(describe(translate('the sound "{1}"', key), error));
      hasToldOfSound = true;
    },
    async tellOfLanguage(name, error, retry) {
      const isStale = await isRedeployed();
      const text = isStale ? UPDATED : describe(translate('the language "{1}"', name), error);
      const forget = (): void => notices.forget(text);
      function accept(): void {
        forget();
        if (isStale) location.reload();
        else retry();
      }
      // The player may have just chosen it again.
      forget();
      notices.show(text, { label: 'Try again', accept, decline: forget });
    },
  };
}
