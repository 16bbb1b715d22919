import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { connectOverHttp } from '../../../gateway/test/clients.js';
import { project } from '../../../gateway/test/command.js';
import { reads, scripted, until } from '../../../gateway/test/harness.js';
import { audience, startIssuer } from '../../../gateway/test/issuer.js';
import { needsPostgres, startPostgres } from '../../../store-postgres/test/postgres.js';

describe.runIf(needsPostgres())('two replicas on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.destroy());

  it('serve one user, though each request goes to the other', async () => {
    const tools = {
      send: { effect: 'send', targets: { to: 'email' } },
      secret: { effect: 'read', private: true },
      ...reads('hang'),
    };
    const here = project({ servers: { one: scripted('one') }, tools });
    const { issuer, keys, sign } = await startIssuer();
    writeFileSync(join(here.folder, 'keys.json'), JSON.stringify(keys));
    const args = [
      '--store',
      await postgres.createDatabase(),
      '--issuer',
      issuer,
      '--audience',
      audience,
      '--jwks',
      'keys.json',
    ];
    const start = () => here.listen(args, { SECURETOOLKIT_KEY: 'ab'.repeat(32) });
    const replicas = await Promise.all([start(), start()]);
    let turn = 0;
    const balanced = (_url, init) => fetch(replicas[turn++ % replicas.length].url, init);
    const heard = async (text) => (await readFile(join(here.folder, 'one.heard'), 'utf8')).split(text).length - 1;
    const elicit = () => ({ action: 'accept', content: { decision: 'approve', trust: true } });

    const clients = [];
    for (const kind of ['v1', 'modern']) {
      const connected = await connectOverHttp(replicas[0].url, await sign({ sub: kind }), { kind, elicit }, balanced);
      const { value, questions } = connected;
      clients.push(connected);
      const mail = { to: `${kind}@example.org` };
      for (let count = 0; count < 3; count++) expect(await value('send', mail)).toEqual(mail);
      expect([questions.length, await heard(mail.to)]).toEqual([1, 3]);
      await value('secret');
      await value('send', mail);
      expect([questions.length, await heard(mail.to)]).toEqual([2, 4]);
    }

    const stop = new AbortController();
    void clients[0].call('hang', {}, { signal: stop.signal }).catch(() => {});
    await until(async () => expect(await heard('"hang"')).toBe(1));
    stop.abort();
    await until(async () => expect(await heard('notifications/cancelled')).toBe(1));

    const stopping = replicas.shift();
    stopping.child.kill('SIGTERM');
    expect(await stopping.exited).toEqual([0, null]);
    for (const { value } of clients) expect(await value('secret')).toBe('a secret');

    await postgres.stop('immediate');
    const status = async (path) => (await fetch(new URL(path, replicas[0].url))).status;
    expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503]);
    await clients[0].call('secret').catch(() => {});
    expect(await heard('"secret"')).toBe(4);
  });
});
