import type { Starter, StarterOptions } from './draft.js';

export type { ClientConfiguration } from './client/configuration.js';
export { unsetVariables } from './client/references.js';
export type { Launch, Starter, StarterOptions, StarterServer } from './draft.js';

/**
 * Starts the servers, lists their tools, and drafts a policy and the client's entry. Neither holds a secret, and nothing
 * is written. Throws an `InputError` if no server can be listed.
 */
export async function draftStarter(options: StarterOptions): Promise<Starter> {
  // Loaded late, so that a gateway's start does not pay for it.
  return (await import('./draft.js')).draft(options);
}
