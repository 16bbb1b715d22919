import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, type Fields } from '../wire/verbatim.js';
import { fetchContent } from './fetch.js';

/** A completion sends the client's text and lists the server's things, so it is governed as what it completes. */
export async function complete(scope: Scope, exchange: Exchange): Promise<Fields | string> {
  const { ref, argument, context } = exchange.params.value;
  const { type, name, uri } = fieldsOf(ref);
  if (type !== 'ref/prompt' && type !== 'ref/resource')
    throw invalidParams('"ref" must name a prompt or a resource template.');
  const kind = type === 'ref/prompt' ? 'prompts' : 'resources';
  const { upstream, ...named } =
    kind === 'prompts'
      ? await scope.prompts.ownerOf(name)
      : { upstream: await scope.resources.ownerOfTemplate(uri), uri };
  await scope.access.requireFreeText(upstream, kind);
  return (await fetchContent(scope, upstream, kind, { ref: { type, ...named }, argument, context }, exchange)).text;
}
