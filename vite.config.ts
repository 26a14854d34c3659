import { defineConfig } from 'vite';
import { config } from './src/game/config.ts';
import { pixelfit } from './tools/vite/index.ts';

export default defineConfig({ plugins: [pixelfit(config)] });
