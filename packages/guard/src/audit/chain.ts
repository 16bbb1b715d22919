import type { Person } from '../approvals/approval.js';
import { ownerOf } from '../session/names.js';
import type { AuditEvent, AuditRow, Link } from '../store/store.js';
import type { Keys } from '../vault/keys.js';
import type { AuditFacts } from './record.js';

/** A point in a chain. Before the first row it is sequence 0, with an empty MAC. */
export type Position = Pick<AuditRow, 'sequence' | 'mac'>;

export const chainStart: Position = { sequence: 0, mac: '' };

/** Each MAC covers the row's place, all of its columns and the MAC before it. */
export function macAfter(keys: Keys, chain: number, previous: Position, { time, owner, body }: AuditEvent): string {
  return keys.auditMac(`${previous.mac}\n${chain}\n${previous.sequence + 1}\n${time}\n${owner}\n`, body);
}

export function linkWith(keys: Keys): Link {
  return (chain, last, event) => {
    const previous = last ?? chainStart;
    const mac = macAfter(keys, chain, previous, event);
    return { chain, sequence: previous.sequence + 1, time: event.time, owner: event.owner, body: event.body, mac };
  };
}

/** Writes the events of one person, or of one of their sessions. */
export class Author {
  readonly owner: string;
  readonly #opening: string;

  constructor(person: Person, session?: string) {
    this.owner = ownerOf(person);
    const tenant = person.tenant === '' ? undefined : person.tenant;
    this.#opening = `${JSON.stringify({ version: 1, user: person.user, tenant, session }).slice(0, -1)},`;
  }

  event(time: number, facts: AuditFacts): AuditEvent {
    // Joined text is flat. Concatenated, it would stay three objects for as long as a store keeps it.
    return { time, owner: this.owner, body: [this.#opening, JSON.stringify(facts).slice(1)].join('') };
  }
}
