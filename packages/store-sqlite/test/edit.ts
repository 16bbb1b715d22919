import { DatabaseSync } from 'node:sqlite';

export function editDatabase(file: string, statements: string) {
  using database = new DatabaseSync(file);
  database.exec(statements);
}
