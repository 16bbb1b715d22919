import type { AuditFacts } from '../audit/record.js';
import type { SessionState } from '../session/state.js';
import type { Denied } from './call.js';

/** Puts a denial on record before anyone hears of it. */
export async function refuse(
  { vault, identity }: SessionState,
  denied: Denied,
  { tool, digest, approval }: Pick<AuditFacts, 'tool' | 'digest' | 'approval'>,
): Promise<Denied> {
  const reasons = denied.reasons.map(({ id }) => id);
  // An unlisted tool has whatever name the model wrote, which may be a whole call with its arguments.
  const name = typeof tool === 'string' && /^[\w.:/-]{1,128}$/.test(tool) ? tool : undefined;
  const facts = { event: 'decision', outcome: 'denied', tool: name, digest, approval, reasons } as const;
  await vault.commit({ events: [identity.author.event(vault.clock.now(), facts)], durable: false });
  return denied;
}
