import { Domain } from '../domain/domain.js';
import type { Protection } from '../paths/protection.js';
import type { CompiledPolicy } from '../policy/compiled.js';
import type { Telemetry } from '../telemetry.js';
import type { Vault } from '../vault/vault.js';
import { EvidenceLog } from './evidence-log.js';
import type { Identity } from './identity.js';
import { Marks } from './marks.js';

/** What all sessions of one guard share. */
export interface Host {
  readonly vault: Vault;
  readonly protection: Protection;
  readonly telemetry: Telemetry;
  /** Replaced when the tools change. */
  policy: CompiledPolicy;
}

/** The work that is done once for a session. The store stays the authority, so any number of copies may exist. */
export class SessionState {
  readonly host: Host;
  readonly vault: Vault;
  readonly identity: Identity;
  readonly marks: Marks;
  #policy: { readonly of: CompiledPolicy; readonly personal: CompiledPolicy } | undefined;
  #log: EvidenceLog | undefined;
  #domain: Domain | undefined;

  constructor(host: Host, identity: Identity) {
    this.host = host;
    this.vault = host.vault;
    this.identity = identity;
    this.marks = new Marks(host.vault, identity);
  }

  get policy(): CompiledPolicy {
    const { policy } = this.host;
    if (this.#policy?.of !== policy) this.#policy = { of: policy, personal: policy.forPerson(this.identity) };
    return this.#policy.personal;
  }

  get log(): EvidenceLog {
    const { epoch } = this.marks.sheet;
    if (!this.#log || this.#log.epoch !== epoch) this.#log = new EvidenceLog(this.vault, this.identity.key, epoch);
    return this.#log;
  }

  domainAt(seconds: number): Domain {
    if (!this.#domain?.servesAt(seconds)) this.#domain = new Domain(this.identity, seconds);
    return this.#domain;
  }

  async refresh(): Promise<void> {
    await this.marks.refresh();
    await this.log.refresh();
  }
}
