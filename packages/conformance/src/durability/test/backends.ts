import { afterAll, beforeAll, describe } from 'vitest';
import { needsPostgres, startPostgres, type Postgres } from '../../../../store-postgres/test/postgres.js';
import { Site } from '../site.js';

export interface Durable {
  readonly name: string;
  readonly use: <Result>(work: (site: Site) => Promise<Result>) => Promise<Result>;
  readonly server?: () => Postgres;
}

/** Defines the same tests for each durable store. */
export function onDurableStores(define: (store: Durable) => void): void {
  describe('on SQLite', () => define({ name: 'SQLite', use: (work) => Site.use('sqlite', work) }));

  describe.runIf(needsPostgres())('on PostgreSQL', () => {
    let postgres: Postgres;
    beforeAll(async () => void (postgres = await startPostgres()));
    afterAll(() => postgres.destroy());
    define({ name: 'PostgreSQL', use: (work) => Site.use(postgres, work), server: () => postgres });
  });
}
