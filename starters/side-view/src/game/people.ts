import { animate, distance, feetOf, transitionTo, type Coroutine } from '../engine';
import { save } from './progress';
import { Thing, type Entity, type Stage } from './stage';

const HERON = { name: 'Postmaster', portrait: 'faces', frame: 0 } as const;
const KEEPER = { name: 'Keeper', portrait: 'faces', frame: 1 } as const;

function* heronTalk({ dialogue, progress }: Stage): Coroutine {
  if (progress.delivered) return yield* dialogue.say(`Well done, ${progress.name}!`, HERON);
  const question = `${progress.name}! This letter must reach the lighthouse by dusk.`;
  const answer = yield* dialogue.ask(question, ['Which way is it?', 'Is it dangerous?'], HERON);
  const reply =
    answer === 0
      ? 'East over the cliffs, then down through the sea cave. Look for the wind feather there.'
      : 'A hermit crab has stolen the gate key. Land on it three times, and it will let go.';
  yield* dialogue.say(reply, HERON);
}

function* keeperTalk({ ctx, dialogue, progress }: Stage): Coroutine {
  const courier = { name: progress.name, portrait: 'faces', frame: 2 } as const;
  if (progress.delivered) {
    yield* dialogue.say('Thank you again for the letter. How many shells have you found?', KEEPER);
  } else {
    yield* dialogue.say('Wind Post! A letter for the keeper.', courier);
    progress.delivered = true;
    save(ctx);
    yield* dialogue.say('From my daughter! She sails home tonight.', KEEPER);
  }
  transitionTo(ctx, { shape: 'iris', ticks: 40 }, 'ending');
}

const TALKS = { heron: heronTalk, keeper: keeperTalk };

export class Person extends Thing {
  constructor(
    entity: Entity,
    private who: keyof typeof TALKS,
  ) {
    super(entity, who);
  }

  update(stage: Stage): void {
    const { ctx, hero, hud } = stage;
    animate(ctx, this.animation, 'idle');
    this.facing = feetOf(hero).x < feetOf(this).x ? -1 : 1;
    if (!hero.grounded || distance(feetOf(this), feetOf(hero)) > 40) return;
    hud.tell(`[talk] Speak to the ${this.who}`);
    if (ctx.input.pressed('talk')) ctx.run(TALKS[this.who](stage));
  }
}
