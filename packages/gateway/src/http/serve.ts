import type { HttpGateway, HttpOptions } from './options.js';

/** Serves MCP over Streamable HTTP. Throws an `InputError` if the set-up is unsafe, or if the policy does not fit the tools. */
export async function serveHttp(options: HttpOptions): Promise<HttpGateway> {
  // A gateway on stdio never loads any of it.
  return (await import('./listen.js')).listen(options);
}
