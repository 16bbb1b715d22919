import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf } from '../wire/verbatim.js';
import { fetchContent } from './fetch.js';
import { promptArguments } from './prompts.js';
import { fixedPart } from './uris.js';

/** A completion sends the client's text and lists the server's things, so it is governed as what it completes. */
export async function complete(scope: Scope, exchange: Exchange): Promise<string> {
  const { access, prompts, resources } = scope;
  const { ref, argument, context } = exchange.params.value;
  const { type, name, uri } = fieldsOf(ref);
  const { value } = fieldsOf(argument);
  if (typeof value !== 'string') throw invalidParams('"argument" must have a "value" that is text.');
  const texts = [value, ...promptArguments(fieldsOf(context).arguments)];

  if (type === 'ref/prompt') {
    const { upstream, ...named } = await prompts.ownerOf(name);
    await access.requireTexts(upstream, 'prompts', texts);
    return (await fetchContent(scope, upstream, 'prompts', { ref: { type, ...named }, argument, context }, exchange))
      .text;
  }
  if (type !== 'ref/resource') throw invalidParams('"ref" must name a prompt or a resource template.');
  const upstream = await resources.ownerOfTemplate(uri);
  const fixed = fixedPart(String(uri));
  await access.requireFilled(upstream, fixed, fixed + value);
  await access.requireTexts(upstream, 'resources', texts);
  return (await fetchContent(scope, upstream, 'resources', { ref: { type, uri }, argument, context }, exchange)).text;
}
