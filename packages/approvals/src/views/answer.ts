import { html } from 'hono/html';
import type { ApprovalState, Presentation } from '@securetoolkit/guard';
import type { Visit } from '../visit.js';
import { homePath, questionPath, type Markup } from './layout.js';
import { icon, marked } from './parts.js';

export interface Answering {
  readonly needsPasskey: boolean;
  readonly hasPasskey: boolean;
  /** The oldest question that is still open. */
  readonly next: string | undefined;
}

const endings: Readonly<Record<Exclude<ApprovalState, 'pending'>, readonly [string, string]>> = {
  approved: ['Approved', 'This exact call can now run, once. If the agent has stopped, tell it to try again.'],
  spent: ['Approved and used', 'The call was let through. This approval cannot be used again.'],
  rejected: ['Rejected', 'This call will not run.'],
  withdrawn: ['Withdrawn', 'Nothing will run on this approval.'],
  expired: ['Expired', 'Time ran out, so this call will not run.'],
  voided: ['No longer valid', 'Something changed after you were asked, so this call will not run.'],
};

export function ending(visit: Visit, state: keyof typeof endings, { next }: Answering): Markup {
  const [title, meaning] = endings[state];
  const isYes = state === 'approved' || state === 'spent';
  const onward = next === undefined ? homePath(visit) : questionPath(visit, next);
  return html`<div id="ending" class="ending ${isYes && 'good'}" tabindex="-1">
    ${icon(isYes ? 'tick' : 'cross')}
    <p><strong>${title}</strong> ${meaning}</p>
    <div class="buttons">
      ${state === 'approved' && html`<button data-action="withdraw" disabled>Take back</button>`}
      <a class="button" href="${onward}">${next === undefined ? 'Done' : 'Next question'}</a>
    </div>
  </div>`;
}

function trustChoice({ targets }: Presentation): Markup {
  const [first, ...others] = targets.filter(({ trustable }) => trustable);
  const values =
    others.length > 0 ? `the ${others.length + 1} values below` : html`<bdi>${marked(first?.value ?? '')}</bdi>`;
  const list = [first, ...others].map((target) => html`<bdi class="each">${marked(target?.value ?? '')}</bdi>`);
  return html`<label class="trust">
    <input id="trust" type="checkbox" autocomplete="off" />
    <span>Also trust ${values} for the rest of this session${others.length > 0 && list}</span>
  </label>`;
}

function noPasskey(visit: Visit, { requiresPasskey }: Presentation): Markup {
  const cause = requiresPasskey
    ? 'Your policy requires a passkey to approve'
    : 'An agent could have seen this sign-in, such as a link printed without a terminal, so approving needs a passkey';
  return html`<p class="notice">${cause}. You have none yet. <a href="${visit.base}/passkeys">Set one up</a></p>`;
}

/** Nothing is focused, ticked or the default, and the script enables the buttons once the question has been in view. */
export function answerControls(visit: Visit, question: Presentation, { needsPasskey, hasPasskey }: Answering): Markup {
  const canApprove = hasPasskey || !needsPasskey;
  const approve = needsPasskey
    ? html`<button class="approve" data-action="approveWithPasskey" disabled>
        ${icon('key')}Approve with passkey
      </button>`
    : html`<button class="approve" data-action="approve" disabled>${icon('tick')}Approve once</button>`;
  return html`<footer class="answer">
    ${canApprove ? question.canTrust && trustChoice(question) : noPasskey(visit, question)}
    <div class="buttons">
      <button class="reject" data-action="reject" disabled>${icon('cross')}Reject</button>
      ${canApprove && approve}
    </div>
  </footer>`;
}
