// An ink story (inn.ink, which includes inn-news.ink) in dialogue with pages, portraits and choices. It is seeded, and saved at each question.
import { Compiler } from 'inkjs/full';
import { createDialogue, UI_ACTIONS } from '../src/engine';
import type { Context, Coroutine, Scene, Slot, Speaker } from '../src/engine';

const bookmark: Slot<{ ink: string; line: string }> = {
  name: 'story',
  version: 1,
  defaults: { ink: '', line: '' },
};

const SPEAKERS: Record<string, Speaker> = {
  Hero: { name: 'Hero', portrait: 'hero', scale: 3 },
  Slime: { name: 'Slime', portrait: 'slime', scale: 3 },
};

function inn(ctx: Context): Scene {
  const story = new Compiler(ctx.assets.data<string>('inn')).Compile();
  const dialogue = createDialogue(ctx);
  const saved = ctx.saves.read(bookmark);
  if (saved.ink) story.state.LoadJson(saved.ink);
  else story.state.storySeed = ctx.random.int(0, 9999);

  function* tell(): Coroutine {
    while (story.canContinue || story.currentChoices.length > 0) {
      const line = story.canContinue ? story.Continue()!.trim() : ctx.saves.read(bookmark).line;
      const [, name = '', text] = /^(?:(\w+): )?(.*)/s.exec(line)!;
      const answers = story.canContinue ? [] : story.currentChoices.map((choice) => choice.text);
      if (answers.length === 0) {
        yield* dialogue.say(text, SPEAKERS[name]);
        continue;
      }
      ctx.saves.write(bookmark, { ink: story.state.ToJson(), line });
      story.ChooseChoiceIndex(yield* dialogue.ask(text, answers, SPEAKERS[name]));
    }
  }
  ctx.run(tell());
  return { draw: dialogue.draw };
}

export default { scenes: { inn }, actions: UI_ACTIONS };
