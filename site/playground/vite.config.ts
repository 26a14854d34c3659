import { pixelfit } from '../../tools/vite/index.ts';

export default {
  root: import.meta.dirname,
  publicDir: '../../examples/public',
  plugins: [
    pixelfit({ id: 'examples', title: 'Pixelfit examples', description: 'One topic each.' }),
  ],
};
