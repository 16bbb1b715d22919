import { InputError, messageOf, StoreError } from '@securetoolkit/guard';
import pg from 'pg';

/** A statement that each connection prepares once. */
export interface Statement {
  readonly name: string;
  readonly text: string;
}

/** Connections to the server, made afresh as they break. Every wait is bounded, and no statement is ever sent twice. */
export class Server {
  readonly #pool: pg.Pool;

  constructor(url: string) {
    checkUrl(url);
    this.#pool = new pg.Pool({
      connectionString: url,
      fallback_application_name: 'securetoolkit',
      max: 8,
      allowExitOnIdle: true,
      keepAlive: true,
      connectionTimeoutMillis: 5000,
      // The server gives up first, which leaves no doubt. Our own limit is for one that is silent or waits for a standby.
      statement_timeout: 8000,
      query_timeout: 10_000,
    });
    // The pool has already dropped the idle connection that broke. Unheard, the event would end the process.
    this.#pool.on('error', () => undefined);
  }

  async query<Row extends object>(statement: Statement | string, values: unknown[] = []): Promise<Row[]> {
    try {
      const config = typeof statement === 'string' ? { text: statement } : statement;
      return (await this.#pool.query<Row>({ ...config, values })).rows;
    } catch (cause) {
      // A host with several addresses fails with one error for each, and no message of its own.
      const causes: unknown[] = cause instanceof AggregateError ? cause.errors : [cause];
      throw new StoreError(`The PostgreSQL store failed: ${causes.map(messageOf).join('; ')}`, { cause });
    }
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }
}

/** The SQLSTATE with which the server refused a statement, if that is why `query` threw. */
export function refusalCode(error: unknown): string | undefined {
  return error instanceof StoreError && error.cause instanceof pg.DatabaseError ? error.cause.code : undefined;
}

/** The messages leave the URL out, since it may hold a password. */
function checkUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new InputError('The URL of the store must look like postgres://user:password@host:5432/database.');
  }
  // Part of such a password would be taken for the host or the database, and show in the error.
  if (/\/\/[^/?#]*[/?#].*@/s.test(url)) {
    throw new InputError(
      'The URL of the store has an "@" after its host. Percent-encode any / ? # or @ in its values.',
    );
  }
}
