import { html } from 'hono/html';
import type { Markup } from './layout.js';

const drawings = {
  warning: 'M12 3.5 2.5 20h19L12 3.5ZM12 10v4.5M12 17.2v.1',
  tick: 'm5 12.5 4.5 4.5L19 7.5',
  cross: 'M6 6l12 12M18 6 6 18',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 7.5V12l3 2',
  key: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM11.2 12.3 20 3.5M16.5 7l3 3',
};

export function icon(name: keyof typeof drawings): Markup {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${drawings[name]}" /></svg>`;
}

/** Past this, marking each one would cost the browser more than it helps the reader. */
const mostMarks = 500;

/** Highlights the escapes in text that has been through `visible`. Nothing else in such text holds a `⟨`. */
export function marked(text: string): (Markup | string)[] {
  const parts = text.split(/(⟨[^⟩]*⟩)/, 2 * mostMarks);
  const rest = text.slice(parts.reduce((length, part) => length + part.length, 0));
  return [...parts.map((part, index) => (index % 2 === 0 ? part : html`<mark dir="ltr">${part}</mark>`)), rest];
}

/** The script rewrites it in the reader's own time zone, or as a distance from now. */
export function time(instant: number | string, style: 'relative' | 'absolute'): Markup {
  const iso = new Date(instant).toISOString();
  return html`<time datetime="${iso}" data-style="${style}">${iso.slice(0, 16).replace('T', ' ')} UTC</time>`;
}

export interface Paged {
  readonly page: number;
  readonly hasMore: boolean;
}

export function pager({ page, hasMore }: Paged, query: Readonly<Record<string, string>> = {}): Markup | '' {
  if (page === 1 && !hasMore) return '';
  const link = (to: number, text: string): Markup =>
    html`<a id="page-${text}" class="button" href="?${new URLSearchParams({ ...query, page: String(to) }).toString()}"
      >${text}</a
    >`;
  return html`<nav class="pager" aria-label="Pages">
    ${page > 1 && link(page - 1, 'Previous')}<span>Page ${page}</span>${hasMore && link(page + 1, 'Next')}
  </nav>`;
}

export function problemLine(): Markup {
  return html`<p id="problem" class="notice" role="alert"></p>`;
}
