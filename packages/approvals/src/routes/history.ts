import { Hono } from 'hono';
import { auditOutcomes, type AuditRecord, type Ledger } from '@securetoolkit/guard';
import { historyView, periods } from '../views/history.js';
import type { Visiting } from '../visit.js';
import { pageNumber, pageSize } from './paging.js';

const outcomes = Object.values(auditOutcomes).flat();

export function historyRoutes(ledger: Ledger): Hono<Visiting> {
  const routes = new Hono<Visiting>();
  routes.get('/history', async (context) => {
    const { visit } = context.var;
    const query = context.req.query();
    const tool = query.tool?.trim() ?? '';
    const outcome = outcomes.find((name) => name === query.outcome);
    const period = periods.find(({ name }) => name === query.period);
    const page = pageNumber(context);

    const found = ledger.audit.read({
      user: visit.person.user,
      // An absent tenant would match this user's name in every tenant.
      tenant: visit.person.tenant ?? '',
      tool: tool === '' ? undefined : tool,
      outcome,
      since: period && new Date(Date.now() - period.hours * 3_600_000),
      newestFirst: true,
    });
    const records: AuditRecord[] = [];
    let skipped = 0;
    for await (const record of found) {
      if (skipped < (page - 1) * pageSize) skipped += 1;
      else if (records.push(record) > pageSize) break;
    }
    const filter = { tool, outcome: outcome ?? '', period: period?.name ?? '' };
    return context.html(
      historyView(visit, { records: records.slice(0, pageSize), filter, page, hasMore: records.length > pageSize }),
    );
  });
  return routes;
}
