import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needsPostgres, startPostgres, type Postgres } from '../test/postgres.js';
import { Server } from './server.js';

describe.runIf(needsPostgres())('the waits for a real server', () => {
  let postgres: Postgres;
  let url: string;
  beforeAll(async () => {
    postgres = await startPostgres();
    url = await postgres.createDatabase();
  });
  afterAll(() => postgres.destroy());
  afterEach(() => void vi.useRealTimers());

  function open(): Server {
    const server = new Server(url);
    onTestFinished(() => server.close());
    return server;
  }

  test('it is told to give up on a statement after 8 seconds', async () => {
    expect(await open().query('SHOW statement_timeout')).toEqual([{ statement_timeout: '8s' }]);
  });

  test('a ninth query waits 5 seconds for a connection, and a silent one 10 for its answer', async () => {
    const server = open();
    const eight = (text: string) => Array.from({ length: 8 }, () => server.query(text));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    await Promise.all(eight('SELECT 1'));
    const failures: string[] = [];
    for (const query of [...eight('SELECT pg_sleep(60)'), server.query('SELECT 1')])
      query.catch(({ message }) => failures.push(message));
    await new Promise(setImmediate);
    const failedAfter = async (milliseconds: number) => {
      await vi.advanceTimersByTimeAsync(milliseconds);
      return failures.splice(0);
    };
    expect(await failedAfter(4999)).toEqual([]);
    expect(await failedAfter(1)).toEqual([expect.stringContaining('timeout exceeded when trying to connect')]);
    expect(await failedAfter(4999)).toEqual([]);
    expect(await failedAfter(1)).toEqual(Array(8).fill(expect.stringContaining('Query read timeout')));
  });
});
