import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { postgresStore } from '@securetoolkit/store-postgres';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { summary } from '../../../guard/test/office.js';
import { needsPostgres, sql, startPostgres } from '../../../store-postgres/test/postgres.js';
import { temporaryFolder } from '../../../store-sqlite/test/folder.js';
import { fileOf, guardOn, key, pay, person } from './test/recorded.js';
import { editDatabase } from '../../../store-sqlite/test/edit.js';

// The files are what a release really wrote. Never write them again: add a folder for a new format.
describe.each(['0.1.0'])('what release %s stored', (release) => {
  const read = (name) => readFileSync(fileOf(release, name), 'utf8');

  async function expectWhole(store) {
    const guard = await guardOn(release, store, 5);
    const session = await guard.session({ id: 'chat', ...person });
    const run = () => 'ran now';
    const outcomeOf = async (call) => summary(await session.call(call, run));
    expect(await guard.audit.verify()).toMatchObject({ records: 11, problems: [] });

    const [open] = await guard.pending(person);
    await guard.answer(open.id, { ...person, decision: 'approve' });
    expect(summary(await session.resume(open.id, run))).toBe('executed');
    expect(await session.call(pay(50, 'done'), run)).toMatchObject({ result: { paid: 50 }, repeated: true });
    expect(await outcomeOf(pay(300))).toBe('executed');
    expect(await outcomeOf(pay(400))).toBe('denied: rejected');
    expect(await outcomeOf(pay(451))).toBe('denied: daily-cap');

    const { origins, reasons } = await session.explain({ tool: 'send_email', args: { to: 'friend@example.org' } });
    expect([origins[0].origin.from, reasons[0].id]).toEqual(['tool', 'flow-private']);
    expect(await guard.documents.get(person, 'note')).toBe('kept');
    expect((await guard.audit.verify()).problems).toEqual([]);
    await guard.close();
  }

  it('opens whole in SQLite', async () => {
    const folder = temporaryFolder();
    editDatabase(join(folder, 'store.db'), read('sqlite.sql'));
    await expectWhole(await sqliteStore({ folder, key }));
  });

  it.runIf(needsPostgres())('opens whole in PostgreSQL', async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.destroy());
    const url = await postgres.createDatabase();
    await sql(url, `SET check_function_bodies = off; ${read('postgres.sql')}`);
    await expectWhole(await postgresStore({ url, key }));
  });
});
