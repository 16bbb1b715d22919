import { InvalidArgumentError, type Command } from 'commander';
import { namingSubcommands, withJson, withStore } from '../options.js';
import { withExample } from '../terminal.js';
import type { ApprovalsOptions } from './approvals/desk.js';

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

export function register(program: Command): void {
  const approvals = withJson(withStore(program.command('approvals')))
    .description('list and answer pending approvals, here or on a web page')
    .option('--web', 'open the approval page')
    .option('--port <port>', "the page's port on localhost (default: any free one)", portNumber)
    .configureHelp({ showGlobalOptions: true });
  withExample(approvals, 'securetoolkit approvals', 'securetoolkit approvals --web');

  type Actions = typeof import('./approvals/actions.js');
  const action = (name: keyof Actions) => async (subject: unknown) => {
    const [actions, { atDesk }] = await Promise.all([import('./approvals/actions.js'), import('./approvals/desk.js')]);
    const options = approvals.opts<ApprovalsOptions>();
    const serves = name === 'enrol' || (name === 'start' && options.web === true);
    if (options.port !== undefined && !serves) approvals.error('error: --port goes with --web or "enrol"');
    await atDesk(options, { serves }, (desk) => actions[name](desk, typeof subject === 'string' ? subject : ''));
  };
  const subcommand = (usage: string, description: string, name: keyof Actions, example: string): void => {
    withExample(approvals.command(usage).description(description), `securetoolkit approvals ${example}`).action(
      action(name),
    );
  };

  approvals.action(action('start'));
  subcommand('list', 'list pending questions', 'list', 'list --json');
  subcommand('show <id>', 'show one question in full', 'show', 'show 3f9a1c');
  subcommand('answer [id]', 'answer one question, or each in turn (needs a terminal)', 'answer', 'answer');
  subcommand(
    'withdraw <id>',
    'take back a question, or an approval whose call has not run',
    'withdraw',
    'withdraw 3f9a1c',
  );
  subcommand('marks', 'show what the guard remembers of each session', 'marks', 'marks');
  subcommand('reset <session>', "forget a session's marks (needs a terminal)", 'reset', 'reset chat-42');
  subcommand('enrol', 'print a link that enrols your first passkey (needs a terminal)', 'enrol', 'enrol');
  namingSubcommands(approvals);
}
