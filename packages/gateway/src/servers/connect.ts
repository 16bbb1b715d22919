import { messageOf } from '@securetoolkit/guard';
import { ignore } from '../waiting.js';
import { childLink } from './child-link.js';
import type { Link, LinkEvents } from './link.js';
import type { Program, Server } from './server.js';

export type Connect = (events: LinkEvents) => Link;

/** How to reach a server. The HTTP client is loaded only for a server that needs it. */
export async function connectorFor({ address }: Server): Promise<Connect> {
  if ('command' in address) return (events) => startProgram(address, events);
  const { HttpLink } = await import('./http-link.js');
  return (events) => new HttpLink(address, events);
}

/** Most failures to start come as events, but some are thrown. Both must look alike to the caller. */
function startProgram(program: Program, events: LinkEvents): Link {
  try {
    return childLink(program, events);
  } catch (error) {
    // Node's message for a bad argument quotes it, and it may be a secret.
    const problem = error instanceof TypeError ? badWords() : messageOf(error);
    setImmediate(() => events.closed(`could not start: ${problem}`));
    const done = (): Promise<void> => Promise.resolve();
    return { request: ignore, post: done, abandon: () => false, agreed: ignore, listen: ignore, close: done };
  }
}

function badWords(): string {
  const anywhere = 'its command is empty, or it or its arguments or variables hold a NUL character';
  return process.platform === 'win32'
    ? `${anywhere}. On Windows, an argument may hold no line break, and the command's path no ", ^ or %, nor end in a dot or space`
    : anywhere;
}
