import { html } from 'hono/html';
import { visible } from '@securetoolkit/guard';
import type { Site, Visit } from '../visit.js';

/** Built only by `html`, which escapes every string that it is given. */
export type Markup = ReturnType<typeof html>;

const sections = { Pending: '', History: '/history', Passkeys: '/passkeys' };

export function homePath({ base }: Site): string {
  return base || '/';
}

export function questionPath({ base }: Site, id: string): string {
  return `${base}/question/${encodeURIComponent(id)}`;
}

function document(site: Site, title: string, navigation: Markup | '', content: Markup): Markup {
  const { base } = site;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · SecureToolKit</title>
        <link rel="icon" href="${base}/assets/icon.svg" />
        <link rel="stylesheet" href="${base}/assets/theme.css" />
        <link rel="stylesheet" href="${base}/assets/page.css" />
        <link rel="stylesheet" href="${base}/assets/question.css" />
        <script type="module" src="${base}/assets/page.js"></script>
      </head>
      <body>
        <header class="masthead">
          <a class="brand" href="${homePath(site)}">
            <img src="${base}/assets/icon.svg" alt="" width="24" height="24" />SecureToolKit
          </a>
          ${navigation}
        </header>
        <main>
          <noscript><p class="notice">Answering needs JavaScript.</p></noscript>
          <p id="connection" class="notice" role="status"></p>
          ${content}
        </main>
      </body>
    </html>`;
}

export function layout(visit: Visit, section: keyof typeof sections, title: string, content: Markup): Markup {
  const { user, tenant } = visit.person;
  const links = Object.entries(sections).map(
    ([name, path]) =>
      html`<a href="${visit.base + path || '/'}" aria-current="${name === section ? 'page' : 'false'}">${name}</a>`,
  );
  const navigation = html`<nav aria-label="Sections">${links}</nav>
    <bdi class="person">${visible(tenant ? `${user} · ${tenant}` : user)}</bdi>`;
  return document(visit, title, navigation, content);
}

export function problemView(site: Site, message: string): Markup {
  const content = html`<div class="card empty">
    <h1>This cannot be shown</h1>
    <p>${message}</p>
    <a href="${homePath(site)}">See pending questions</a>
  </div>`;
  return document(site, 'This cannot be shown', '', content);
}
