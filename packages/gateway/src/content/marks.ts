import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';

/** Call it before a server's content reaches the client. `holdsData` where it may be what its private tools read. */
export function markRead(
  { policy, session }: Scope,
  { server, tools = [] }: Upstream,
  kind: string,
  holdsData = false,
): Promise<void> {
  const isPrivate = holdsData && tools.some(({ name }) => policy.tools[name]?.private === true);
  return session.modelRead(`${server.name} ${kind}`, { private: isPrivate });
}
