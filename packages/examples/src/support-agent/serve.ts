import { randomBytes } from 'node:crypto';
import { serve } from '@hono/node-server';
import { createGuard, InputError } from '@securetoolkit/guard';
import { describeTools } from '@securetoolkit/openai-agents';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { Chat } from './chat.js';
import { customer, policy, stateFolder, tools } from './shop.js';

const store = await sqliteStore({ folder: stateFolder });
const guard = await createGuard({ policy, tools: describeTools(Object.values(tools)), store });

// Stands for the shop's own sign-in: whoever holds this token is the one customer.
const token = randomBytes(24).toString('hex');
const open = (id: string): Promise<Chat> => Chat.open(guard, customer, id);

const app = new Hono()
  .use(bearerAuth({ token }), bodyLimit({ maxSize: 64 * 1024 }))
  .get('/chats/:id', async (c) => c.json(await (await open(c.req.param('id'))).view()))
  .post('/chats/:id/messages', async (c) => {
    const { text } = z.object({ text: z.string() }).parse(await c.req.json());
    return c.json(await (await open(c.req.param('id'))).say(text));
  })
  .post('/chats/:id/answers', async (c) => {
    const { question, approve } = z.object({ question: z.string(), approve: z.boolean() }).parse(await c.req.json());
    return c.json(await (await open(c.req.param('id'))).answer(question, approve));
  })
  .onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    if (error instanceof z.ZodError) return c.json({ error: z.prettifyError(error) }, 400);
    if (error instanceof SyntaxError) return c.json({ error: 'The body is not JSON.' }, 400);
    if (error instanceof InputError) return c.json({ error: error.message }, 409);
    console.error(error);
    return c.json({ error: 'Something went wrong.' }, 500);
  });

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 8787) }, ({ port }) => {
  const curl = `curl -H 'Authorization: Bearer ${token}' http://127.0.0.1:${port}/chats/1`;
  console.log(`Ask for a refund (A-1001 runs, A-1002 asks, A-1003 is denied):
  ${curl}/messages -d '{"text": "Please refund A-1002."}'
Stop this service and start it again. The question is still there:
  ${curl}
Answer it:
  ${curl}/answers -d '{"question": "ITS ID", "approve": true}'
State and refunds are in ${stateFolder}.`);
});
