import type { Policy } from '@securetoolkit/guard';
import { listServerTools, toolsForGuard } from '../servers/listing.js';
import type { ServerChoice } from '../servers/server.js';
import type { DifferenceLine } from './difference.js';
import { lockFileFor, readLock, samePin, writePins, type Pin } from './lock.js';

export interface PinChange {
  readonly tool: string;
  readonly server: string;
  /** A `changed` tool is held until it is accepted. A `new` one has no pin yet, and is not held. */
  readonly state: 'new' | 'changed';
  readonly difference: readonly DifferenceLine[];
}

export interface PinReview {
  readonly file: string;
  readonly unchanged: number;
  readonly changes: readonly PinChange[];
  /** Pins exactly the definitions that this review saw, whatever the servers offer by now. */
  accept(changes: readonly PinChange[]): void;
}

/** Compares the tools that the policy lists, as their servers offer them now, with their pins. It writes nothing. */
export async function reviewPins(choice: ServerChoice & { readonly policy: Policy }): Promise<PinReview> {
  const file = lockFileFor(choice.policy);
  const pinned = readLock(file);
  const [servers, { differenceOf }] = await Promise.all([listServerTools(choice), import('./difference.js')]);
  toolsForGuard(servers);

  const offered = new Map<string, Pin>(
    servers.flatMap(({ server, tools }) =>
      tools
        .filter(({ name }) => Object.hasOwn(choice.policy.tools, name))
        .map((definition) => [definition.name, { server, definition }] as const),
    ),
  );
  const changes = [...offered].flatMap(([tool, pin]): PinChange[] => {
    const before = pinned.get(tool);
    if (before !== undefined && samePin(before, pin)) return [];
    return [
      {
        tool,
        server: pin.server,
        state: before === undefined ? 'new' : 'changed',
        difference: differenceOf(before, pin),
      },
    ];
  });
  return {
    file,
    unchanged: offered.size - changes.length,
    changes,
    accept(accepted) {
      const names = new Set(accepted.map(({ tool }) => tool));
      if (names.size > 0) writePins(file, new Map([...offered].filter(([name]) => names.has(name))));
    },
  };
}
