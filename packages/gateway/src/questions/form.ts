import type { ElicitRequestFormParams, PrimitiveSchemaDefinition } from '@modelcontextprotocol/server';
import { present, presentationText, type Answer, type Approval } from '@securetoolkit/guard';
import { fieldsOf, type Fields } from '../wire/verbatim.js';

export type Choice = Pick<Answer, 'decision' | 'trust'>;

const decision: PrimitiveSchemaDefinition = { type: 'string', title: 'Decision', enum: ['approve', 'reject'] };
const trust: PrimitiveSchemaDefinition = {
  type: 'boolean',
  title: 'Also trust these targets for this session',
  description: 'Later calls to the same targets will not ask for that reason.',
};

/** The question as a form. Nothing in it is preselected. */
export function formFor(approval: Approval): ElicitRequestFormParams {
  const presentation = present(approval);
  const properties = { decision, ...(presentation.canTrust && { trust }) };
  return {
    message: presentationText(presentation),
    requestedSchema: { type: 'object', properties, required: ['decision'] },
  };
}

/** Declining is a rejection. Cancelling, or anything that the form could not have given, is no answer. */
export function choiceIn({ action, content }: Fields, approval: Approval): Choice | undefined {
  if (action === 'decline') return { decision: 'reject' };
  const given = fieldsOf(content);
  if (action !== 'accept' || typeof (given.trust ?? false) !== 'boolean') return undefined;
  if (given.decision === 'reject') return { decision: 'reject' };
  if (given.decision !== 'approve') return undefined;
  return { decision: 'approve', trust: given.trust === true && present(approval).canTrust };
}
