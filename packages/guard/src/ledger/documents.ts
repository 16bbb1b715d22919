import type { Json } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import { Author } from '../audit/chain.js';
import type { Documents } from '../contract.js';
import { digestOf, ownerOf } from '../session/names.js';
import { second } from '../vault/clock.js';
import { again, untilSettled } from '../vault/contention.js';
import { never, type Absent, type Found, type Vault } from '../vault/vault.js';

interface Document {
  readonly content: Json;
  readonly until: number;
}

export function documentsIn(vault: Vault): Documents {
  const read = (person: Person, name: string): Promise<Found<Document> | Absent> =>
    vault.read(`document/${ownerOf(person)}/${digestOf(name)}`);
  const contentOf = (document: Document | undefined): Json | undefined =>
    document && vault.clock.now() < document.until ? document.content : undefined;

  return {
    get: async (person, name) => contentOf((await read(person, name)).value),
    update: (person, name, change, { seconds, audit } = {}) =>
      untilSettled(async () => {
        const found = await read(person, name);
        const content = change(contentOf(found.value));
        const now = vault.clock.now();
        const until = seconds === undefined ? never : now + Math.round(seconds * second);
        const overtaken = await vault.commit({
          expect: [found],
          ...(content === undefined
            ? { remove: [found.key] }
            : { put: [vault.entry(found.key, { content, until }, until)] }),
          events: audit ? [new Author(person).event(now, audit)] : [],
        });
        return overtaken ? again : undefined;
      }),
  };
}
