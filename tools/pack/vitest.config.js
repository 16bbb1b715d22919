import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['tools/pack/*.test.ts'], testTimeout: 900_000, hookTimeout: 900_000, maxConcurrency: 2 },
});
