// Passes lines on unread, once each is on disk. Usage: node line-relay.js DATABASE COMMAND...
import { spawn } from 'node:child_process';
import { argv, stdin, stdout } from 'node:process';
import { DatabaseSync } from 'node:sqlite';
import { readLines } from './lines.js';

const database = new DatabaseSync(argv[2]);
database.exec(
  'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE log (line TEXT)',
);
const insert = database.prepare('INSERT INTO log VALUES (?)');

const server = spawn(argv[3], argv.slice(4), { stdio: ['pipe', 'pipe', 'inherit'] });
server.stdout.pipe(stdout);
readLines(stdin, (line) => {
  insert.run(line);
  server.stdin.write(`${line}\n`);
});
stdin.on('end', () => server.stdin.end());
