import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { InputError, StoreError } from '@securetoolkit/guard';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { change, claim, entry, linkedRows, storeContract } from '../../guard/test/store-contract.js';
import { needsPostgres, sql, startPostgres, type Postgres } from '../test/postgres.js';
import { postgresStore } from './store.js';

const key = randomBytes(32).toString('hex');

async function open(url: string) {
  const store = await postgresStore({ url, key });
  onTestFinished(() => store.close());
  return store;
}

async function connect(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

describe.runIf(needsPostgres())('on a real server', () => {
  let postgres: Postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.destroy());

  // First, since recovery from a crash syncs every file of every database.
  test('fails while the server is down, then carries on from what survived its crash', async () => {
    const store = await open(await postgres.createDatabase());
    await store.commit(claim('durable'));
    await store.commit({ ...claim('perhaps lost'), durable: false });
    await postgres.stop('immediate');
    await expect(store.commit(claim('down'))).rejects.toThrow(StoreError);
    await expect(store.get('durable')).rejects.toThrow(/PostgreSQL store failed: \S/);
    await postgres.start();
    expect([await store.commit(claim('durable')), await store.commit(claim('down'))]).toEqual(['durable', undefined]);
    expect((await linkedRows(store)).at(-1)?.body).toBe('"down"');
  });

  storeContract('PostgreSQL', async () => {
    const url = await postgres.createDatabase();
    return () => postgresStore({ url, key });
  });

  test.each(['read committed', 'serializable'])('replicas start and contend together under %s', async (level) => {
    const url = await postgres.createDatabase();
    await sql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET default_transaction_isolation = '${level}'`);
    const replicas = await Promise.all(Array.from({ length: 6 }, () => open(url)));
    await Promise.all(
      replicas.map(async (replica) => {
        for (let round = 0; round < 30; round++) await replica.commit(claim(`k${round}`));
      }),
    );
    expect(await linkedRows(replicas[0])).toHaveLength(30);
  });

  test('replicas settle on a chain each, and a restarted one takes up an old chain', async () => {
    const url = await postgres.createDatabase();
    const replicas = [await open(url), await open(url)];
    for (let round = 0; round < 10; round++) await replicas[round % 2].commit(claim(`k${round}`));
    const queries = vi.spyOn(pg.Pool.prototype, 'query');
    onTestFinished(() => queries.mockRestore());
    await Promise.all(Array.from({ length: 30 }, (_, index) => replicas[index % 2].commit(claim(`many${index}`))));
    expect(queries).toHaveBeenCalledTimes(2);

    for (let start = 0; start < 5; start++) await (await open(url)).commit(claim(`start${start}`));
    expect(await replicas[0].auditHeads()).toHaveLength(2);
  });

  test('a crowd is shared between two chains, and each key in it is taken once', async () => {
    const store = await open(await postgres.createDatabase());
    const crowd = (name) => Promise.all(Array.from({ length: 64 }, (_, index) => store.commit(claim(name(index)))));
    for (let round = 0; round < 5; round++) {
      const answers = await crowd((index) => `k${round}-${index % 32}`);
      expect(answers.filter((failed) => failed === undefined)).toHaveLength(32);
    }
    for (let round = 0; round < 20; round++) await crowd((index) => `settling${round}-${index}`);
    const queries = vi.spyOn(pg.Pool.prototype, 'query');
    onTestFinished(() => queries.mockRestore());
    await crowd((index) => `settled${index}`);
    expect(queries).toHaveBeenCalledTimes(2);
    expect(await linkedRows(store)).toHaveLength(5 * 32 + 21 * 64);
  });

  test('commits and purges read no more rows as tables that were empty grow', async () => {
    const url = await postgres.createDatabase();
    const store = await open(url);
    await sql(url, 'VACUUM ANALYZE');
    for (let index = 0; index < 200; index++) {
      await store.purge(0);
      await store.commit({ ...claim(`k${index}`), remove: ['absent'], durable: false });
    }
    await store.close();
    const totals =
      'SELECT sum(n_tup_ins)::int AS written, sum(seq_tup_read + idx_tup_fetch)::int AS read FROM pg_stat_user_tables';
    await expect.poll(async () => (await sql(url, totals))[0].written, { timeout: 30_000 }).toBeGreaterThan(400);
    expect((await sql(url, totals))[0].read).toBeLessThan(1000);
  });

  test.each([
    ['new', `INSERT INTO securetoolkit_entries VALUES ('new', 'rival', 0, '')`],
    ['old', `UPDATE securetoolkit_entries SET version = 'rival'`],
    ['old', 'DELETE FROM securetoolkit_entries'],
  ])('a write to the %s key loses to a rival that has yet to commit: %s', async (name, statement) => {
    const url = await postgres.createDatabase();
    const [store, rival] = [await open(url), await connect(url)];
    await store.commit(claim('old'));
    const expected = [{ key: name, version: (await store.get(name))?.version }];
    await rival.query(`BEGIN; ${statement}`);
    const answer = store.commit({ ...claim(name), expect: expected });
    await expect.poll(() => sql(url, 'SELECT FROM pg_locks WHERE NOT granted'), { timeout: 7000 }).toHaveLength(1);
    await rival.query('COMMIT');
    expect(await answer).toBe(name);
    expect(await linkedRows(store)).toHaveLength(1);
  });

  test('a replica does not wait for a chain that another holds', async () => {
    const url = await postgres.createDatabase();
    const [store, holder] = [await open(url), await connect(url)];
    await store.commit(claim('a'));
    await holder.query(`SELECT pg_advisory_lock(hashtext('securetoolkit_audit'), 1)`);
    for (const name of ['b', 'c']) expect(await store.commit(claim(name))).toBeUndefined();
    expect((await linkedRows(store)).map(({ chain }) => chain)).toEqual([1, 2, 2]);
  });

  test('syncs a durable change, and no other, even on a server that syncs nothing', async () => {
    const url = await postgres.createDatabase();
    await sql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET synchronous_commit = off`);
    const store = await open(url);
    await sql(
      url,
      `CREATE TABLE seen (key text, level text);
       CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
         $$ BEGIN INSERT INTO seen VALUES (NEW.key, current_setting('synchronous_commit')); RETURN NULL; END $$;
       CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON securetoolkit_entries INITIALLY DEFERRED
         FOR EACH ROW EXECUTE FUNCTION note()`,
    );
    const put = (name: string, durable: boolean) => store.commit(change({ put: [entry(name)], durable }));
    await put('a', true);
    await put('b', false);
    await Promise.all([put('c', false), put('d', true)]);
    expect((await sql(url, 'SELECT level FROM seen ORDER BY key')).map(({ level }) => level)).toEqual([
      'on',
      'off',
      'on',
      'on',
    ]);
  });

  test('never sends a commit again when its answer was lost', async () => {
    const store = await open(await postgres.createDatabase());
    await store.commit(claim('first'));
    const query = pg.Pool.prototype.query;
    const losing = vi.spyOn(pg.Pool.prototype, 'query').mockImplementationOnce(async function (...args) {
      await query.apply(this, args);
      throw new Error('Connection terminated unexpectedly');
    });
    onTestFinished(() => losing.mockRestore());
    await expect(store.commit({ ...claim('lost'), expect: [] })).rejects.toThrow('Connection terminated');
    await store.commit(claim('next'));
    expect((await linkedRows(store)).map(({ body }) => body)).toEqual(['"first"', '"lost"', '"next"']);
  });

  test('gives up on a lock that is never released', async () => {
    const url = await postgres.createDatabase();
    const [store, holder] = [await open(`${url}&statement_timeout=1000`), await connect(url)];
    await holder.query('BEGIN; LOCK securetoolkit_entries');
    await expect(store.commit(claim('a'))).rejects.toThrow('statement timeout');
    await holder.query('ROLLBACK');
    expect(await store.commit(claim('a'))).toBeUndefined();
  });

  test('refuses a newer schema, and an encoding that would lose names', async () => {
    const url = await postgres.createDatabase();
    await open(url);
    await sql(url, 'UPDATE securetoolkit_schema SET version = 2');
    await expect(open(url)).rejects.toThrow(/schema version 2.*upgrade/);
    await sql(url, `CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0`);
    await expect(open(url.replace(/test_\d+/, 'latin'))).rejects.toThrow(/LATIN1.*UTF8/);
  });

  test('needs only rights on rows once the tables exist', async () => {
    const url = await postgres.createDatabase();
    await open(url);
    await sql(
      url,
      'CREATE ROLE replica LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO replica',
    );
    expect(await (await open(url.replace('postgres@', 'replica@'))).commit(claim('a'))).toBeUndefined();
  });

  test.each([
    ['postgres://nobody:hunter2@localhost/db', StoreError, 'role "nobody" does not exist'],
    ['postgres://ada:hunter2@localhost:port/db', StoreError, 'Invalid URL'],
    ['postgres://ada:1/hunter2@localhost/db', InputError, 'Percent-encode'],
    ['postgres://ada:a@b#hunter2@localhost/db', InputError, 'Percent-encode'],
    ['mysql://ada:hunter2@localhost/db', InputError, 'must look like postgres://'],
  ])('names the cause, but not the password, for %s', async (url, type, cause) => {
    const error = await open(url + new URL(await postgres.createDatabase()).search).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(type);
    expect(error.message).toContain(cause);
    expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
  });
});
