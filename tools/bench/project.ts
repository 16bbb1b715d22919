import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { root } from '../workspace/packages.js';
import { scratchFolder } from './guarded.js';
import { policyOf, type PlainTool } from './workload.js';

/** Arguments for `node`. */
export type Program = readonly string[];

export const securetoolkit = join(root, 'packages/cli/bin/securetoolkit.js');

export function programFile(name: string): string {
  return join(root, 'tools/bench/programs', name);
}

/** A folder with a policy file and a list of tools, and the programs that can stand before a server of those tools. */
export class Project {
  readonly folder = scratchFolder();
  readonly policyFile = join(this.folder, 'securetoolkit.yaml');
  readonly toolsFile = join(this.folder, 'tools.json');
  readonly #state = scratchFolder();
  readonly #server: readonly string[];

  constructor(tools: readonly PlainTool[], server: 'server.js' | 'sdk-server.js' = 'server.js') {
    this.#server = [process.execPath, programFile(server), this.toolsFile];
    writeFileSync(this.policyFile, stringify(policyOf(tools), { aliasDuplicateObjects: false }));
    const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    writeFileSync(this.toolsFile, JSON.stringify(definitions));
  }

  gateway(store: 'memory' | 'sqlite'): Program {
    const storeOption = store === 'memory' ? ['--store', 'memory'] : ['--state', this.#state];
    return [securetoolkit, 'proxy', '--policy', this.policyFile, ...storeOption, '--', ...this.#server];
  }

  sdkRelay(): Program {
    return [programFile('sdk-relay.js'), ...this.#server];
  }

  lineRelay(): Program {
    return [programFile('line-relay.js'), join(scratchFolder(), 'relay.db'), ...this.#server];
  }
}
