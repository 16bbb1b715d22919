import { spawnSync } from 'node:child_process';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { needs } from '../../../../tools/workspace/needs.js';
import { onDurableStores } from './test/backends.js';
import { clockSetBack } from './trials/clock.js';
import { contention } from './trials/contention.js';
import { endurance, heapGrowth } from './trials/endurance.js';
import { faults } from './trials/faults.js';
import { kills } from './trials/kills.js';
import { diskFull, serverRestarts } from './trials/outages.js';

// The trials assert as they go. `npm run durability` runs the same ones at full size.
describe('at most once', { timeout: 180_000 }, () => {
  beforeEach(() => {
    const warn = vi.spyOn(process, 'emitWarning').mockReturnValue();
    return () => warn.mockRestore();
  });

  onDurableStores(({ name, use, server }) => {
    // First, since recovery from a crash syncs every file of every database.
    if (server) {
      test('a stopped server blocks calls until it is back', () => use((site) => serverRestarts(site, server(), 2)));
    }

    test('64 contenders in 4 processes make one execution a round', async () => {
      expect(await use((site) => contention(site, 8))).toEqual({ rounds: 8, executions: 8 });
    });

    test('25 SIGKILLs repeat nothing and lose nothing', async () => {
      expect((await use((site) => kills(site, 25, name))).unknown).toBeGreaterThan(0);
    });

    test('a fault at any store operation blocks the call, and the next attempt works', async () => {
      expect((await use(faults)).blocked).toBeGreaterThan(30);
      expect(process.emitWarning).toHaveBeenCalledWith(
        expect.stringContaining('outcome of pay was not recorded'),
        expect.anything(),
      );
    });

    test.runIf(needs('prlimit', spawnSync('prlimit').status === 0))(
      'a full disk blocks calls until there is room',
      () => use((site) => diskFull(site, server?.())),
    );

    test('with the clock set back, nothing expired or spent runs', () => use(clockSetBack));

    test('memory stays flat', async () => {
      expect(heapGrowth(await use((site) => endurance(site, 10_000)))).toBeLessThan(1_000_000);
    });
  });
});
