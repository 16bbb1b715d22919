import type { DiscoverResult, InitializeResult, RequestMethod } from '@modelcontextprotocol/server';
import { complete } from '../content/completion.js';
import { callTool } from '../tools/call.js';
import { atMost } from '../waiting.js';
import { gatewayInfo } from '../gateway-info.js';
import { logLevels, modernVersion, severityOf } from '../wire/eras.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, type Fields } from '../wire/verbatim.js';
import type { Exchange } from './exchange.js';
import type { Scope } from './scope.js';

/** A result given as text is a server's own. */
type Method = (scope: Scope, exchange: Exchange) => Fields | Promise<Fields | string>;

const common: Partial<Record<RequestMethod, Method>> = {
  'tools/call': callTool,
  'tools/list': ({ toolset }, { modern }) => toolset.list(modern),
  'prompts/list': ({ prompts }, exchange) => prompts.list(exchange),
  'prompts/get': ({ prompts }, exchange) => prompts.get(exchange),
  'resources/list': ({ resources }, exchange) => resources.list(exchange),
  'resources/templates/list': ({ resources }, exchange) => resources.listTemplates(exchange),
  'resources/read': ({ resources }, exchange) => resources.read(exchange),
  'completion/complete': complete,
};

const legacy: Partial<Record<RequestMethod, Method>> = {
  ping: () => ({}),
  initialize: (scope): InitializeResult => ({
    protocolVersion: scope.greeting.version,
    serverInfo: gatewayInfo,
    ...introduction(scope),
  }),
  'logging/setLevel': setLevel,
  'resources/subscribe': ({ subscriptions }, exchange) => subscriptions.subscribe(exchange),
  'resources/unsubscribe': ({ subscriptions }, exchange) => subscriptions.unsubscribe(exchange),
};

const modern: Partial<Record<RequestMethod, Method>> = {
  'server/discover': (scope): DiscoverResult => ({ supportedVersions: [modernVersion], ...introduction(scope) }),
  'subscriptions/listen': ({ subscriptions }, exchange) => subscriptions.listen(exchange),
};

/** All that a client may ask. Any other method reaches no server, since nothing would govern it. */
export const methods: Record<'legacy' | 'modern', ReadonlyMap<string, Method>> = {
  legacy: new Map(Object.entries({ ...common, ...legacy })),
  modern: new Map(Object.entries({ ...common, ...modern })),
};

/** What the servers can do between them. One that is not up yet may turn out to do anything. */
function introduction({ upstreams }: Scope): Pick<InitializeResult, 'capabilities' | 'instructions'> {
  const any = (test: (capabilities: Fields) => unknown): boolean =>
    upstreams.some(({ live }) => live === undefined || Boolean(test(live.capabilities)));
  const subscribe = any(({ resources }) => fieldsOf(resources).subscribe);
  const instructions = upstreams.flatMap(({ live }) =>
    typeof live?.instructions === 'string' ? [live.instructions] : [],
  );
  return {
    capabilities: {
      tools: { listChanged: true },
      ...(any(({ prompts }) => prompts) && { prompts: { listChanged: true } }),
      ...(any(({ resources }) => resources) && { resources: { listChanged: true, subscribe } }),
      ...(any(({ logging }) => logging) && { logging: {} }),
      ...(any(({ completions }) => completions) && { completions: {} }),
    },
    instructions: instructions.length === 0 ? undefined : instructions.join('\n\n'),
  };
}

async function setLevel({ client, upstreams }: Scope, { params }: Exchange): Promise<Fields> {
  const { level } = params.value;
  if (severityOf(level) === -1) throw invalidParams(`"level" must be one of ${logLevels.join(', ')}.`);
  client.logLevel = level;
  await atMost(2000, Promise.allSettled(upstreams.map(({ following, live }) => following.setLevel(live, level))));
  return {};
}
