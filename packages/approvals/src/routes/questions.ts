import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { present, type Approval, type Ledger } from '@securetoolkit/guard';
import { assertionShape, Keyring } from '../passkeys/keyring.js';
import { pendingView } from '../views/pending.js';
import { questionView } from '../views/question.js';
import { bodyOf, refusal, type Visiting } from '../visit.js';
import { pageNumber, pageSize } from './paging.js';

const answerShape = z.object({
  decision: z.enum(['approve', 'reject']),
  trust: z.boolean().optional(),
  assertion: assertionShape.optional(),
});

export function questionRoutes(ledger: Ledger): Hono<Visiting> {
  async function questionOf(context: Context<Visiting, '/question/:id'>): Promise<Approval> {
    const approval = await ledger.approval(context.req.param('id'), context.var.visit.person);
    if (approval === undefined) throw refusal(404, 'There is no such question. It may have ended more than a day ago.');
    return approval;
  }

  const routes = new Hono<Visiting>();
  routes
    .get('/', async (context) => {
      const { visit } = context.var;
      const pending = await ledger.pending(visit.person);
      const pages = Math.max(1, Math.ceil(pending.length / pageSize));
      const page = Math.min(pageNumber(context), pages);
      const shown = pending.slice((page - 1) * pageSize, page * pageSize).map((approval) => present(approval));
      return context.html(pendingView(visit, { shown, total: pending.length, page, hasMore: page < pages }));
    })
    .get('/question/:id', async (context) => {
      const { visit } = context.var;
      const approval = await questionOf(context);
      const question = present(approval, { full: context.req.query('full') !== undefined });
      const needsPasskey = approval.requiresPasskey || visit.passkeyOnly;
      const hasPasskey = needsPasskey && (await new Keyring(ledger, visit).list()).length > 0;
      const next = approval.state === 'pending' ? undefined : (await ledger.pending(visit.person))[0]?.id;
      return context.html(questionView(visit, question, { needsPasskey, hasPasskey, next }));
    })
    .get('/question/:id/state', async (context) => context.text((await questionOf(context)).state))
    .post('/question/:id/challenge', async (context) => {
      const { commitment } = await questionOf(context);
      return context.json(await new Keyring(ledger, context.var.visit).request(commitment));
    })
    .post('/question/:id/answer', async (context) => {
      const { visit } = context.var;
      const { decision, trust, assertion } = await bodyOf(context, answerShape);
      const { id, commitment } = await questionOf(context);
      if (decision === 'approve' && visit.passkeyOnly && !assertion)
        throw refusal(403, 'Approving here needs a passkey.');
      const passkey = assertion && (await new Keyring(ledger, visit).verify(assertion, commitment));
      const { state } = await ledger.answer(id, { ...visit.person, decision, trust, passkey, channel: 'page' });
      return context.json({ state });
    })
    .post('/question/:id/withdraw', async (context) => {
      const { state } = await ledger.withdraw(context.req.param('id'), context.var.visit.person);
      return context.json({ state });
    });
  return routes;
}
