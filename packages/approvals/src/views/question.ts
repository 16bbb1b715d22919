import { html } from 'hono/html';
import type { Presentation, ShownArgument, ShownTarget } from '@securetoolkit/guard';
import type { Visit } from '../visit.js';
import { answerControls, ending, type Answering } from './answer.js';
import { layout, questionPath, type Markup } from './layout.js';
import { icon, marked, problemLine, time } from './parts.js';

function warningLines(warnings: readonly string[]): Markup[] {
  return warnings.map((warning) => html`<p class="warning">${marked(warning)}</p>`);
}

function target({ role, argument, value, origin, doubtful, warnings }: ShownTarget): Markup {
  return html`<div class="target ${doubtful ? 'doubt' : 'good'}">
    <dt>${role === 'link' && 'link in '}<bdi>${marked(argument)}</bdi></dt>
    <dd>
      <p class="value" dir="ltr">${marked(value)}</p>
      <p class="origin">${icon(doubtful ? 'warning' : 'tick')}<span>${marked(origin)}</span></p>
      ${warningLines(warnings)}
    </dd>
  </div>`;
}

const markedPieces = 10;

/** A browser takes a minute to lay out megabytes of text, so it gets pieces that it can skip until they are in view. */
function inPieces(text: string): (Markup | string)[] {
  const pieces = text.match(/.{1,20000}(?:\n|$)|.{1,20000}/gsu) ?? [];
  return pieces.map((piece, index) => html`<span class="piece">${index < markedPieces ? marked(piece) : piece}</span>`);
}

function detail({ name, lines, warnings }: ShownArgument): Markup {
  return html`<div>
    <dt><bdi>${marked(name)}</bdi></dt>
    <dd>
      <pre>${inPieces(lines.join('\n'))}</pre>
      ${warningLines(warnings)}
    </dd>
  </div>`;
}

function section(heading: string, name: string, items: readonly Markup[], more: string | undefined): Markup | '' {
  if (items.length === 0) return '';
  return html`<section>
    <h2>${heading}</h2>
    <dl class="${name}">${items}</dl>
    ${more && html`<p class="more">and ${more}</p>`}
  </section>`;
}

export function questionView(visit: Visit, question: Presentation, answering: Answering): Markup {
  const { id, state, tool, effect, consequence, targets, details, reasons } = question;
  const path = questionPath(visit, id);
  const isOpen = state === 'pending';
  const content = html`<article id="question" class="card question" data-path="${path}" data-state="${state}">
      ${state !== 'pending' && ending(visit, state, answering)}
      <header>
        <div>
          <h1>Allow <code>${marked(tool)}</code>?</h1>
          <p class="consequence ${effect}">It ${consequence}.</p>
        </div>
        ${isOpen && html`<p class="badge">${icon('clock')}<span>Expires ${time(question.expiresAt, 'relative')}</span></p>`}
      </header>
      ${section('Targets', 'targets', targets.map(target), question.moreTargets)}
      ${section('Details, as the agent wrote them', 'details', details.map(detail), question.moreDetails)}
      ${question.shortened && html`<p class="notice">Some of this is shortened. <a href="${path}?full">Read it in full</a></p>`}
      <section>
        <h2>Why you are asked</h2>
        ${reasons.map((reason) => html`<p>${marked(reason)}</p>`)}
      </section>
      ${problemLine()} ${isOpen && answerControls(visit, question, answering)}
    </article>
    <p class="small quiet centred">
      Asked ${time(question.askedAt, 'absolute')} in session <bdi>${marked(question.session)}</bdi>
    </p>`;
  return layout(visit, 'Pending', `Allow ${tool}?`, content);
}
