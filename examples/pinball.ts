// Pinball, from shapes alone. Space serves, and the left and right arrows flip.
import { approach, distance, drawShape, moveBall, rotate } from '../src/engine';
import type { Context, Point, Scene, Shape } from '../src/engine';
import { MOVE } from './support/shared';

const MIDDLE = 240;
const FLIPPER = { length: 40, rest: 0.5, raised: -0.5, swing: 0.17 };
/** The table is the same on both sides of its middle. */
const at = (side: number, [x, y]: number[]): Point => ({ x: MIDDLE + side * x, y });
// prettier-ignore
const RIM = [[0, 8], [50, 14], [85, 36], [100, 70], [100, 236], [50, 276]];
// prettier-ignore
const SLING = [[76, 190], [76, 226], [56, 240]];

const WALLS: Shape[] = [-1, 1].flatMap((side) => [
  ...RIM.slice(1).map((to, index) => ({ from: at(side, RIM[index]), to: at(side, to), radius: 1 })),
  { points: SLING.map((corner) => at(side, corner)) },
]);

function table(ctx: Context): Scene {
  const ball = { x: MIDDLE, y: 400, radius: 5, vx: 0, vy: 0 };
  const bumpers = [at(-1, [38, 84]), at(1, [38, 84]), at(1, [0, 136])].map((place) => ({
    ...place,
    radius: 14,
  }));
  const spinner = { x: MIDDLE - 16, y: 48, width: 32, height: 4, rotation: 0 };
  const flippers = [-1, 1].map((side) => {
    const from = at(side, [50, 280]);
    return { from, to: from, radius: 4, side, angle: FLIPPER.rest, isRising: false };
  });
  const state = { ball, bumpers, spinner, flippers, score: 0 };
  const shapes = [...WALLS, ...bumpers, spinner, ...flippers];
  const isOut = (): boolean => ball.y > ctx.height + ball.radius;

  return {
    state,
    update() {
      for (const flipper of flippers) {
        const isHeld = ctx.input.down(flipper.side < 0 ? 'left' : 'right');
        flipper.isRising = isHeld && flipper.angle > FLIPPER.raised;
        flipper.angle = approach(
          flipper.angle,
          isHeld ? FLIPPER.raised : FLIPPER.rest,
          FLIPPER.swing,
        );
        const { x, y } = rotate({ x: FLIPPER.length, y: 0 }, flipper.angle);
        flipper.to = { x: flipper.from.x - flipper.side * x, y: flipper.from.y + y };
      }
      spinner.rotation += 0.04;
      if (isOut() && !ctx.input.pressed('serve')) return;
      if (isOut()) Object.assign(ball, at(1, [90, 170]), { vx: 0, vy: ctx.random.range(-9, -7) });

      ball.vy += 0.1;
      for (const hit of moveBall(ball, { shapes }, { bounce: 0.45 })) {
        const flipper = flippers.find((one) => one === hit.shape && one.isRising);
        const isBumper = bumpers.some((one) => one === hit.shape);
        // What moves only pushes the ball aside, so the game gives the kick.
        const kick = flipper
          ? 3 + FLIPPER.swing * distance(flipper.from, hit)
          : 3 * Number(isBumper);
        ball.vx += kick * hit.normal.x;
        ball.vy += kick * hit.normal.y;
        if (!isBumper) continue;
        state.score += 10;
        ctx.audio.play('coin', { vary: 0.1 });
      }
    },
    draw(g) {
      for (const shape of [...WALLS, spinner]) drawShape(g, shape, 0x36b0b0);
      for (const bumper of bumpers) drawShape(g, bumper, 0xf08fc0);
      for (const flipper of flippers) drawShape(g, flipper, 0xffab40);
      drawShape(g, ball, 0xf4f1e4);
      g.text(`Score ${state.score}${isOut() ? '\nSpace serves' : ''}`, { x: 8, y: 8 });
    },
  };
}

export default { scenes: { table }, actions: { ...MOVE, serve: ['Space', 'PadA'] } };
