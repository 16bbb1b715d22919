import { childLink } from './child-link.js';
import type { Link, LinkEvents } from './link.js';
import type { Server } from './server.js';

export type Connect = (events: LinkEvents) => Link;

/** How to reach a server. The HTTP client is loaded only for a server that needs it. */
export async function connectorFor({ address }: Server): Promise<Connect> {
  if ('command' in address) return (events) => childLink(address, events);
  const { HttpLink } = await import('./http-link.js');
  return (events) => new HttpLink(address, events);
}
