// Tags and slices from hero.aseprite. Click to cast; the spark leaves the lantern on the tag's third frame.
import { animate, createAnimation, createParticles, type Context, type Scene } from '../src/engine';

const SCALE = 6;

function stage(ctx: Context): Scene {
  const walker = createAnimation('hero');
  const caster = createAnimation('hero');
  const state = { walker, caster, casting: false, laps: 0 };
  const sparks = createParticles({
    size: 3,
    colors: [0xffe58a, 0xffab40],
    angle: [-0.4, 0.4],
    speed: [2, 5],
  });
  const at = { x: 260, y: 110 };

  function onFrame(step: number): void {
    if (!state.casting || step !== 2) return;
    const lantern = ctx.assets.slice('hero', 'lantern', caster.frame);
    sparks.emit({ x: at.x + SCALE * (lantern.x + 1), y: at.y + SCALE * (lantern.y + 1) }, 30);
  }

  return {
    state,
    update() {
      state.casting ||= ctx.input.pointer.pressed;
      animate(ctx, walker, 'walk', { onEnd: () => state.laps++ });
      animate(ctx, caster, state.casting ? 'cast' : 'idle', {
        onFrame,
        onEnd: () => (state.casting = false),
      });
      sparks.update();
    },
    draw(g) {
      g.sprite('hero', { x: 90, y: 110 }, { frame: walker.frame, scale: SCALE });
      g.sprite('hero', at, { frame: caster.frame, scale: SCALE });
      g.particles(sparks);
      g.text(`walk, lap ${state.laps}`, { x: 138, y: 220 }, { align: 'center' });
      g.text(`${caster.tag}, frame ${caster.frame}`, { x: 308, y: 220 }, { align: 'center' });
    },
  };
}

export default { scenes: { stage } };
