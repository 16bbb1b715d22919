import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['@securetoolkit/source', 'node'] } },
  test: {
    include: ['packages/*/src/**/*.test.ts', 'tools/**/*.test.ts'],
    // These install from the registry, for minutes: `npm run test:install` runs them.
    exclude: ['**/node_modules/**', 'tools/pack/**'],
    setupFiles: ['packages/foundation/test/equality-tester.ts'],
    // Vitest leaves a core idle by default, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
