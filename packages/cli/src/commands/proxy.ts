import { InvalidArgumentError, type Command } from 'commander';
import { withPolicy, withStore } from '../options.js';
import { withExample } from '../terminal.js';
import type { ProxyOptions } from './proxy/run.js';
import { withServerCommand } from './proxy/server-command.js';

export function register(program: Command): void {
  const command = program.command('proxy').description("serve MCP in front of a command, or of the policy's servers");
  withServerCommand(withStore(withPolicy(command)))
    .optionsGroup('Over HTTP:')
    .option('--http <port>', 'serve Streamable HTTP instead of stdio', integerFrom(0, 65_535))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--url <url>', 'where clients reach the gateway, if not on loopback')
    .option('--issuer <url>', 'take JWTs from this issuer (default: one token, generated or in SECURETOOLKIT_TOKEN)')
    .option('--audience <text>', "what a JWT's audience must be (default: the gateway's URL)")
    .option('--jwks <url or file>', "the issuer's public keys (default: where its metadata says)")
    .option('--tenant-claim <name>', "the claim that names the user's tenant")
    .option('--max-sessions <count>', 'how many sessions to hold at once (default: 100)', integerFrom(1, 1_000_000))
    .option(
      '--max-sessions-per-user <count>',
      'how many of those one user may have (default: 20)',
      integerFrom(1, 1_000_000),
    )
    .action(async (server: string[], options: ProxyOptions) => {
      (await import('../engine.js')).tuneEngine(options.http === undefined ? 'one' : 'many');
      await (await import('./proxy/run.js')).proxy(server, options);
    });
  withExample(
    command,
    'securetoolkit proxy -- npx -y @modelcontextprotocol/server-filesystem .',
    'securetoolkit proxy --policy /etc/securetoolkit/securetoolkit.yaml --http 8931',
  );
}

function integerFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
