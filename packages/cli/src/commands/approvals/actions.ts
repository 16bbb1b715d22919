import type { Desk } from './desk.js';
import { hasTerminal } from './prompt.js';
import { answer, list } from './questions.js';
import { web } from './web.js';

export { marks, reset } from './marks.js';
export { answer, list, show, withdraw } from './questions.js';
export { enrol } from './web.js';

/** `securetoolkit approvals`, with no subcommand. */
export function start(desk: Desk): Promise<void> {
  if (desk.options.web) return web(desk);
  return hasTerminal() && !desk.options.json ? answer(desk, '') : list(desk);
}
