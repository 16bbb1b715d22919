import { html } from 'hono/html';
import { visible, type AuditOutcome, type AuditRecord } from '@securetoolkit/guard';
import type { Visit } from '../visit.js';
import { layout, questionPath, type Markup } from './layout.js';
import { marked, pager, time, type Paged } from './parts.js';

export const periods = [
  { name: 'hour', label: 'Last hour', hours: 1 },
  { name: 'day', label: 'Last 24 hours', hours: 24 },
  { name: 'week', label: 'Last 7 days', hours: 7 * 24 },
  { name: 'month', label: 'Last 30 days', hours: 30 * 24 },
];

const outcomes: Readonly<Record<AuditOutcome, readonly [label: string, tone?: 'good' | 'doubt' | 'bad']>> = {
  pending: ['Asked', 'doubt'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'bad'],
  withdrawn: ['Withdrawn'],
  refused: ['Answer refused', 'bad'],
  expired: ['Expired'],
  voided: ['Voided'],
  denied: ['Denied', 'bad'],
  allowed: ['Allowed by policy'],
  confirmed: ['Allowed by you', 'good'],
  executed: ['Ran'],
  failed: ['Failed', 'bad'],
  reset: ['Session reset'],
  enrolled: ['Passkey added'],
  removed: ['Passkey removed'],
};

interface History extends Paged {
  readonly records: readonly AuditRecord[];
  readonly filter: Readonly<Record<'tool' | 'outcome' | 'period', string>>;
}

function row(visit: Visit, record: AuditRecord): Markup {
  const { tool = '', approval, reasons = [], channel, passkey } = record;
  const [label, tone] = outcomes[record.outcome];
  const name = marked(visible(tool));
  const notes = [...reasons, ...(channel ? [`via ${channel}`] : []), ...(passkey ? ['with a passkey'] : [])];
  return html`<tr>
    <td class="quiet">${time(record.time, 'absolute')}</td>
    <td><span class="badge ${tone}">${label}</span></td>
    <td><code>${approval && tool ? html`<a href="${questionPath(visit, approval)}">${name}</a>` : name}</code></td>
    <td class="quiet">${marked(visible(notes.join(', ')))}</td>
  </tr>`;
}

function select(name: string, label: string, chosen: string, options: readonly (readonly [string, string])[]): Markup {
  const items = options.map(
    ([value, text]) => html`<option value="${value}" ${value === chosen && 'selected'}>${text}</option>`,
  );
  return html`<div>
    <label for="${name}">${label}</label
    ><select id="${name}" name="${name}">
      ${items}
    </select>
  </div>`;
}

export function historyView(visit: Visit, history: History): Markup {
  const { records, filter } = history;
  const outcomeOptions = Object.entries(outcomes).map(([name, [label]]) => [name, label] as const);
  const periodOptions = periods.map(({ name, label }) => [name, label] as const);
  const table = html`<div class="card">
    <table>
      <thead>
        <tr>
          <th>When</th>
          <th>What happened</th>
          <th>Tool</th>
          <th>Notes</th>
        </tr>
      </thead>
      <tbody>
        ${records.map((record) => row(visit, record))}
      </tbody>
    </table>
  </div>`;
  const content = html`<h1>History</h1>
    <form class="fields" role="search">
      <div>
        <label for="tool">Tool</label><input id="tool" name="tool" value="${visible(filter.tool)}" placeholder="Any" />
      </div>
      ${select('outcome', 'What happened', filter.outcome, [['', 'Anything'], ...outcomeOptions])}
      ${select('period', 'When', filter.period, [['', 'Any time'], ...periodOptions])}
      <button>Filter</button>
    </form>
    ${records.length > 0 ? table : html`<div class="card empty"><p>No records match.</p></div>`}
    ${pager(history, filter)}`;
  return layout(visit, 'History', 'History', content);
}
