import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Person } from '@securetoolkit/guard';
import { openGateway, rejectionSeconds, type GatewayOptions } from './gateway.js';
import { ignore } from './waiting.js';
import { readLines } from './wire/gathering.js';

export interface StdioOptions extends GatewayOptions {
  readonly person: Person;
  readonly input: Readable;
  /** It gets protocol and nothing else. */
  readonly output: Writable;
  /** Stops the gateway without waiting for calls that are under way. */
  readonly signal?: AbortSignal | undefined;
}

/** How long calls may run on once the input has ended. */
const drainMilliseconds = 5000;

/**
 * Serves one client until its input ends, then stops the servers. Throws an `InputError` if no server starts or the
 * policy does not fit the tools, once the client has been told.
 */
export async function serveStdio(options: StdioOptions): Promise<void> {
  const { input, output, person, policy, signal = new AbortController().signal } = options;
  const stopped = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  const { gateway, upstreams } = await openGateway(options);
  try {
    // Most of the gateway loads here, while the servers boot.
    const { Line } = await import('./client/line.js');
    const lineage = `stdio:${policy.source?.file ?? process.cwd()}`;
    const session = await gateway.guard.session({ ...person, id: randomUUID(), lineage, rejectionSeconds });
    const line = new Line({ gateway, session, upstreams }, output);
    try {
      readLines(input, (frame) => line.receive(frame));
      const ended = finished(input, { writable: false }).catch(ignore);
      await Promise.race([ended.then(() => line.settle()), line.failed, once(output, 'error'), stopped]);
    } finally {
      input.destroy();
      await line.close(Promise.race([stopped, sleep(drainMilliseconds, undefined, { ref: false })]));
      await session.close();
    }
  } finally {
    await Promise.all(upstreams.map((upstream) => upstream.stop()));
    await gateway.close();
  }
}
