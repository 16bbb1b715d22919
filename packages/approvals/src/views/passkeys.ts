import { html } from 'hono/html';
import { visible } from '@securetoolkit/guard';
import type { Passkey } from '../passkeys/keyring.js';
import type { Visit } from '../visit.js';
import { layout, type Markup } from './layout.js';
import { icon, marked, problemLine, time } from './parts.js';

function row({ id, name, enrolledAt }: Passkey): Markup {
  return html`<li class="key">
    ${icon('key')}
    <p>
      <strong><bdi>${marked(visible(name))}</bdi></strong>
      <span class="quiet">Added ${time(enrolledAt, 'absolute')}</span>
    </p>
    <button data-action="removePasskey" data-id="${id}" aria-label="Remove ${visible(name)}" disabled>Remove</button>
  </li>`;
}

function adding(hasKeys: boolean): Markup {
  return html`<div class="fields">
      <div>
        <label for="name">Name of the new passkey</label><input id="name" maxlength="60" placeholder="Laptop" />
      </div>
      <button class="approve" data-action="addPasskey" disabled>Add a passkey</button>
    </div>
    <p class="small quiet">
      ${hasKeys ? 'To add or remove one, you confirm with one that you already have.' : 'Add a second one later, in case you lose the first.'}
    </p>`;
}

function firstNeedsLeave({ url }: Visit): Markup {
  const how =
    url.hostname === 'localhost'
      ? html`Run <code>securetoolkit approvals enrol</code> at a terminal, and open the link that it prints.`
      : 'Start from your account settings in this app, or ask whoever runs it.';
  return html`<div class="card empty">
    ${icon('key')}
    <p>An agent with a browser could reach this page, so your first passkey needs more than this sign-in.</p>
    <p>${how}</p>
  </div>`;
}

export function passkeysView(visit: Visit, keys: readonly Passkey[]): Markup {
  const hasKeys = keys.length > 0;
  const content = html`<h1>Passkeys</h1>
    <p id="passkeys" class="quiet" data-path="${visit.base}/passkeys">
      A passkey signs the exact call that you approve, and needs your fingerprint, face or PIN to do it.
    </p>
    ${
      hasKeys &&
      html`<ul class="card rows">
        ${keys.map(row)}
      </ul>`
    }
    ${problemLine()} ${hasKeys || visit.mayEnrol ? adding(hasKeys) : firstNeedsLeave(visit)}`;
  return layout(visit, 'Passkeys', 'Passkeys', content);
}
