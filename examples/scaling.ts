// A test card. Resize the window, zoom the page and switch modes: lines stay even.
import { SCALE_MODES, type Context, type Scene } from '../src/engine';
import type { Game } from '../src/engine/browser';

const BARS = [0xffffff, 0xffff00, 0x00ffff, 0x00ff00, 0xff00ff, 0xff0000, 0x0000ff];

function card(ctx: Context): Scene {
  return {
    draw(g) {
      const { width, height, input } = ctx;
      g.rect({ x: 0, y: 0, width, height }, 0xffffff);
      g.rect({ x: 1, y: 1, width: width - 2, height: height - 2 }, 0x120e23);
      BARS.forEach((color, at) => g.rect({ x: 16 + 24 * at, y: 16, width: 24, height: 32 }, color));
      for (let at = 0; at < 64; at += 2) {
        g.rect({ x: 16 + at, y: 64, width: 1, height: 64 }, 0xffffff);
        g.rect({ x: 96, y: 64 + at, width: 64, height: 1 }, 0xffffff);
      }
      g.rect({ x: (ctx.tick / 8) % width, y: height - 48, width: 1, height: 32 }, 0xffffff);
      const middle = { x: width / 2, y: height / 2 };
      g.circle(middle, 60, 0xffab40, { hollow: true });
      g.sprite('hero', middle, { origin: 'center', scale: 4 });
      g.line(middle, input.pointer, 0x8ff0e0);
      g.text(
        `${width}x${height}\n${input.pointer.x}, ${input.pointer.y}`,
        { x: width - 16, y: 16 },
        { align: 'right' },
      );
    },
  };
}

export default { scenes: { card } };

export function addControls({ viewport }: Game, panel: HTMLElement): void {
  for (const mode of SCALE_MODES) {
    const button = panel.appendChild(document.createElement('button'));
    button.textContent = mode;
    button.onclick = () => viewport.setMode(mode);
  }
  const figures = panel.appendChild(document.createElement('div'));
  (function refresh(): void {
    const { mode, picture, scale, bars } = viewport;
    figures.textContent =
      `${mode}: ${picture.width}x${picture.height} at ${scale.x.toFixed(3)}x, ` +
      `bars ${bars.left} and ${bars.top}, ratio ${devicePixelRatio}`;
    // eslint-disable-next-line no-restricted-syntax -- this is the page, not game logic
    requestAnimationFrame(refresh);
  })();
}
