import { Hono } from 'hono';
import { z } from 'zod';
import type { Ledger } from '@securetoolkit/guard';
import { creationShape, Enrolment } from '../passkeys/enrolment.js';
import { assertionShape, Keyring } from '../passkeys/keyring.js';
import { passkeysView } from '../views/passkeys.js';
import { bodyOf, type Visiting } from '../visit.js';

const addShape = z.object({ name: z.string().trim().max(60), creation: creationShape });
const removeShape = z.object({ id: z.string() });
const confirmShape = z.object({ assertion: assertionShape });

export function passkeyRoutes(ledger: Ledger): Hono<Visiting> {
  const routes = new Hono<Visiting>();
  routes
    .get('/passkeys', async (context) => {
      const { visit } = context.var;
      return context.html(passkeysView(visit, await new Keyring(ledger, visit).list()));
    })
    .post('/passkeys/begin', async (context) => context.json(await new Enrolment(ledger, context.var.visit).begin()))
    .post('/passkeys/add', async (context) => {
      const { name, creation } = await bodyOf(context, addShape);
      return context.json({ request: await new Enrolment(ledger, context.var.visit).add(name, creation) });
    })
    .post('/passkeys/remove', async (context) => {
      const { id } = await bodyOf(context, removeShape);
      return context.json({ request: await new Enrolment(ledger, context.var.visit).remove(id) });
    })
    .post('/passkeys/confirm', async (context) => {
      const { assertion } = await bodyOf(context, confirmShape);
      await new Enrolment(ledger, context.var.visit).confirm(assertion);
      return context.json({});
    });
  return routes;
}
