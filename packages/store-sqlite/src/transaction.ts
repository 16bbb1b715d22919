import type { DatabaseSync } from 'node:sqlite';

export type InTransaction = <Result>(work: () => Result) => Result;

/** Each takes the write lock at its start, so that nothing which `work` reads can change before it writes. */
export function transactionsOn(database: DatabaseSync): InTransaction {
  const [begin, commit] = [database.prepare('BEGIN IMMEDIATE'), database.prepare('COMMIT')];
  return (work) => {
    begin.run();
    try {
      const result = work();
      commit.run();
      return result;
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back by itself.
      if (database.isTransaction) database.exec('ROLLBACK');
    }
  };
}
