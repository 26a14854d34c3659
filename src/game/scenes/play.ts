/** Slimes close in, and the lantern throws sparks at the nearest. */
import { clamp, cos, direction, distance, sin, TAU } from '../../engine';
import type { Context, Point, Scene } from '../../engine';

const WALK_SPEED = 1.6;
const SPARK_SPEED = 4;

export function play(ctx: Context): Scene {
  const hero = { x: ctx.width / 2, y: ctx.height / 2, facing: 1, steps: 0, hearts: 3, safeFor: 0 };
  const state = {
    hero,
    slimes: [] as Point[],
    sparks: [] as (Point & { heading: Point })[],
    score: 0,
    age: 0,
  };

  function walk(): void {
    const { pointer } = ctx.input;
    const way =
      pointer.down && distance(hero, pointer) > WALK_SPEED
        ? direction(hero, pointer)
        : ctx.input.vector('left', 'right', 'up', 'down');
    hero.x = clamp(hero.x + way.x * WALK_SPEED, 8, ctx.width - 8);
    hero.y = clamp(hero.y + way.y * WALK_SPEED, 8, ctx.height - 8);
    hero.facing = Math.sign(way.x) || hero.facing;
    hero.steps = way.x || way.y ? hero.steps + 1 : 0;
  }

  function throwSparks(): void {
    const [nearest] = state.slimes.toSorted((a, b) => distance(a, hero) - distance(b, hero));
    if (state.age % 30 === 0 && nearest && distance(nearest, hero) < 120) {
      state.sparks.push({ x: hero.x, y: hero.y, heading: direction(hero, nearest) });
      ctx.audio.play('shoot');
    }
    state.sparks = state.sparks.filter((spark) => {
      spark.x += spark.heading.x * SPARK_SPEED;
      spark.y += spark.heading.y * SPARK_SPEED;
      const hit = state.slimes.findIndex((slime) => distance(slime, spark) < 9);
      if (hit < 0) return distance(spark, hero) < 300;
      state.slimes.splice(hit, 1);
      state.score++;
      ctx.audio.play('pop');
      return false;
    });
  }

  function closeIn(): void {
    if (ctx.random.chance(0.02 + state.age / 40000)) {
      const angle = ctx.random.range(0, TAU);
      state.slimes.push({ x: hero.x + 320 * cos(angle), y: hero.y + 320 * sin(angle) });
    }
    for (const slime of state.slimes) {
      const way = direction(slime, hero);
      slime.x += way.x * 0.7;
      slime.y += way.y * 0.7;
      if (hero.safeFor > 0 || distance(slime, hero) > 10) continue;
      hero.safeFor = 90;
      ctx.audio.play('hurt');
      if (--hero.hearts === 0) ctx.go('gameOver', { score: state.score });
    }
  }

  return {
    state,
    update() {
      if (ctx.input.pressed('pause') || !ctx.focused) return ctx.push('pause');
      state.age++;
      hero.safeFor = Math.max(0, hero.safeFor - 1);
      walk();
      throwSparks();
      closeIn();
    },
    draw(g) {
      for (let y = 0; y < ctx.height; y += 32) {
        for (let x = 0; x < ctx.width; x += 32) g.sprite('floor', { x, y });
      }
      for (const slime of state.slimes)
        g.sprite('slime', slime, { origin: 'center', frame: state.age / 15 });
      for (const spark of state.sparks) g.sprite('spark', spark, { origin: 'center' });
      if (hero.safeFor % 8 < 4) {
        g.sprite('hero', hero, { origin: 'center', frame: hero.steps / 6, flipX: hero.facing < 0 });
      }
      for (let heart = 0; heart < hero.hearts; heart++)
        g.sprite('heart', { x: 6 + 9 * heart, y: 6 });
      g.text(`${state.score}`, { x: ctx.width - 6, y: 2 }, { align: 'right' });
    },
  };
}
