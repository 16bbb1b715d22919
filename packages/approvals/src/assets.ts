import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';

const types = {
  'icon.svg': 'image/svg+xml',
  'theme.css': 'text/css; charset=utf-8',
  'page.css': 'text/css; charset=utf-8',
  'question.css': 'text/css; charset=utf-8',
  'page.js': 'text/javascript; charset=utf-8',
  'live.js': 'text/javascript; charset=utf-8',
  'webauthn.js': 'text/javascript; charset=utf-8',
};

export function assetRoutes(): Hono {
  const routes = new Hono();
  for (const [name, type] of Object.entries(types)) {
    const file = new URL(`../assets/${name}`, import.meta.url);
    routes.get(`/assets/${name}`, async (context) =>
      context.body(await readFile(file, 'utf8'), 200, { 'Content-Type': type }),
    );
  }
  return routes;
}
