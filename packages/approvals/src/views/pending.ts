import { html } from 'hono/html';
import type { Presentation } from '@securetoolkit/guard';
import type { Visit } from '../visit.js';
import { layout, questionPath, type Markup } from './layout.js';
import { icon, marked, pager, time, type Paged } from './parts.js';

interface Listing extends Paged {
  readonly shown: readonly Presentation[];
  readonly total: number;
}

/** A row has no buttons: the list moves as questions come and go, and an answer needs the whole question in view. */
function row(visit: Visit, question: Presentation): Markup {
  const { id, tool, consequence, targets, details, expiresAt } = question;
  const [first] = targets;
  const gist = first?.value ?? details[0]?.lines[0] ?? '';
  return html`<li>
    <a id="question-${id}" class="row" href="${questionPath(visit, id)}">
      <span class="what"><strong>${marked(tool)}</strong> <span class="quiet">${consequence}</span></span>
      <span class="gist"
        ><bdi>${marked(gist)}</bdi>${targets.length > 1 && html`<span class="quiet"> and more</span>`}</span
      >
      <span class="when quiet">Expires ${time(expiresAt, 'relative')}</span>
      ${first?.doubtful && html`<span class="badge doubt">${icon('warning')}Untrusted ${first.role}</span>`}
    </a>
  </li>`;
}

export function pendingView(visit: Visit, listing: Listing): Markup {
  const { shown, total } = listing;
  const count = `${total.toLocaleString('en')} ${total === 1 ? 'question is' : 'questions are'} waiting`;
  const list =
    total === 0
      ? html`<div class="card empty">
          ${icon('tick')}
          <p>When an agent needs your approval, its question appears here.</p>
        </div>`
      : html`<ul class="card rows">
          ${shown.map((question) => row(visit, question))}
        </ul>`;
  const content = html`<h1 id="count" aria-live="polite">${total === 0 ? 'Nothing is waiting' : count}</h1>
    <div id="pending" data-version="${[total, ...shown.map(({ id }) => id)].join()}">${list}${pager(listing)}</div>`;
  return layout(visit, 'Pending', total === 0 ? 'Pending' : `(${total}) Pending`, content);
}
