import type { DatabaseSync, SQLInputValue } from 'node:sqlite';

type Parameters = [named: Record<string, SQLInputValue>] | SQLInputValue[];

export interface Query<Row> {
  get(...parameters: Parameters): Row | undefined;
  all(...parameters: Parameters): Row[];
}

/** The tables are strict, so a row's columns have the types that the query's author gives them. */
export function query<Row>(database: DatabaseSync, text: string): Query<Row> {
  return database.prepare(text) as Query<unknown> as Query<Row>;
}
