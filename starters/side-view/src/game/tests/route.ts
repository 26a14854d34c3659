// The way to the lighthouse, for two thumbs. It steers by what it sees, and makes each new move only
// when a hint asks for it.
import { expect } from 'vitest';
import { feetOf } from '../../engine';
import type { Hero } from '../hero';
import type { Hud } from '../hud';
import type { Thing } from '../stage';

export interface Level {
  room: string;
  hero: Hero;
  things: Thing[];
  hud: Hud;
}

/** The stick's tilt, and the buttons that are held, for one tick. */
export interface Thumbs {
  x?: number;
  y?: number;
  jump?: boolean;
  talk?: boolean;
}

type Moves = Generator<Thumbs>;

/** No thumb is exact: these are 25 degrees below level, and 15 off upright. */
const run = (way: number): Thumbs => ({ x: 0.91 * Math.sign(way), y: 0.42 });
const UP = { x: 0.26, y: -0.97 };
const DOWN = { x: -0.26, y: 0.97 };

export function* route(game: { readonly state: Level }): Moves {
  const feet = () => feetOf(game.state.hero);
  const isGrounded = () => game.state.hero.grounded;
  const all = (sprite: string) => game.state.things.filter((thing) => thing['sprite'] === sprite);
  const toward = (x: number) => (Math.abs(x - feet().x) > 6 ? run(x - feet().x) : {});
  const read = (hint: string) => expect(game.state.hud.line).toContain(hint);

  function* until(isDone: () => boolean, thumbs: () => Thumbs = () => ({})): Moves {
    for (let tick = 0; !isDone(); tick++) {
      expect(tick, `stuck at ${JSON.stringify(feet())} in ${game.state.room}`).toBeLessThan(2000);
      expect(game.state.hero.hearts).toBeGreaterThan(0);
      yield thumbs();
    }
  }

  function* walk(x: number): Moves {
    const way = Math.sign(x - feet().x);
    const isCrabAhead = () =>
      all('crab').some((crab) => {
        const ahead = way * (feetOf(crab).x - feet().x);
        return ahead > 0 && ahead < 40;
      });
    const jump = () => game.state.hero.vy < 0 || (isGrounded() && isCrabAhead());
    yield* until(
      () => way * (x - feet().x) <= 4 && isGrounded(),
      () => ({ ...(way * (x - feet().x) > 4 && run(way)), jump: jump() }),
    );
  }

  /** Runs to `from` and jumps to `x`. With `y`, it flaps rather than come down short of that height. */
  function* leap(from: number, x: number, y?: number): Moves {
    const isGullAway = (gull: Thing) => gull.facing * (feetOf(gull).x - (from + x) / 2) > 36;
    yield* walk(from - 14 * Math.sign(x - from));
    yield* until(() => all('gull').every((gull) => Math.abs(gull.x - x) > 200 || isGullAway(gull)));
    yield* walk(from);
    const steer = () => ({ ...toward(x), jump: true });
    yield* until(() => !isGrounded(), steer);
    if (y !== undefined) {
      yield* until(() => game.state.hero.vy > 0 && feet().y > y - 8, steer);
      yield toward(x);
    }
    yield* until(isGrounded, steer);
    yield {};
  }

  function* leave(thumbs: Thumbs): Moves {
    const { room } = game.state;
    yield* until(
      () => game.state.room !== room,
      () => thumbs,
    );
    yield* until(() => game.state.hero.grounded || game.state.hud.line !== '');
  }

  function* ride(shore: number, farShore: number): Moves {
    const lift = () => all('lift').find(({ x }) => x >= shore && x < farShore)!;
    read('Wait for the lift');
    yield* until(() => lift().x > shore);
    yield* until(() => lift().x === shore);
    yield* walk(shore + 26);
    read('Ride the lift');
    yield* until(() => lift().x + lift().width === farShore);
    yield* walk(farShore + 10);
  }

  function* climb(thumbs: Thumbs): Moves {
    yield thumbs;
    yield* until(isGrounded, () => thumbs);
  }

  function* harbour(): Moves {
    read('[Stick →] Run');
    yield* walk(190);
    read('[Talk] Speak');
    yield* walk(480);
    read('[Hop] Jump');
    yield* walk(650);
    read('Hold [Hop]');
    yield* leap(660, 700);
    yield* leap(730, 810);
    yield* walk(888);
    read('[Stick ↑] Climb');
    yield* climb(UP);
    yield* leave(run(1));
  }

  function* cliffs(): Moves {
    yield* leap(292, 330);
    yield* walk(352);
    yield* ride(368, 560);
    yield* walk(868);
    read('Wait by the cliff');
    yield* until(() => feet().y === 160);
    yield* leap(972, 1012);
    yield* leap(1036, 1092);
    yield* leap(1116, 1172);
    yield* walk(1320);
    read('[Stick ↓] on the planks');
    yield* until(
      () => feet().y === 368,
      () => DOWN,
    );
    read('[Stick ↓] on the ladder');
    yield* walk(1336);
    yield* leave(DOWN);
  }

  function* cave(): Moves {
    read('[Stick ↓] Climb');
    yield* climb(DOWN);
    yield* leap(380, 452);
    yield* leap(476, 548);
    yield* walk(740);
    read('[Hop] again in the air');
    yield* leap(756, 790, 224);
    yield* leap(860, 984, 224);
    yield* leap(1004, 1124, 224);
    yield* leave(run(1));
  }

  /** Jumps as the hermit comes near, and keeps clear while it is dazed. */
  function fight(): Thumbs {
    const [hermit] = all('hermit');
    const { x } = feetOf(hermit);
    if (isGrounded() && feet().y < 272) return DOWN;
    if (hermit['dazed'] > 0) return toward(x + (x < 240 ? 90 : -90));
    if (!isGrounded()) return { ...toward(x), jump: game.state.hero.vy < 0 };
    const isComing = hermit.facing * (feet().x - x) > 0;
    return isComing && Math.abs(x - feet().x) < 64 ? { jump: true } : toward(240);
  }

  function* den(): Moves {
    yield* walk(100);
    read('[Hop] Land on the hermit');
    yield* until(() => all('hermit').length === 0, fight);
    read('key');
    yield* until(
      () => all('key').length === 0,
      () => (isGrounded() && feet().y < 272 ? DOWN : toward(feetOf(all('key')[0]).x)),
    );
    yield* until(() => !game.state.hud.line.includes('key'));
    read('Up the planks');
    yield* leap(290, 310, 224);
    yield* leap(332, 400, 192);
    read('[Stick ↑] on the ladder');
    yield* walk(420);
    yield* leave(UP);
  }

  function* lighthouse(): Moves {
    read('[Stick ↑] Climb');
    yield* climb(UP);
    yield* walk(320);
    yield* ride(336, 512);
    yield* walk(550);
    read('again in the air');
    yield* leap(564, 596, 240);
    yield* walk(800);
    read('[Talk] Speak');
  }

  for (const room of [harbour, cliffs, cave, den, lighthouse]) yield* room();
}
