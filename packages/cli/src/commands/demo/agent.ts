import { Client, isInputRequiredResult, specTypeSchemas, withInputRequired } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Launch } from '@securetoolkit/gateway';

export interface ToolCall extends Record<string, unknown> {
  readonly name: string;
  readonly arguments: Readonly<Record<string, string>>;
}

export type Decision = 'approve' | 'reject';

export type Reply =
  | { readonly kind: 'result' | 'error'; readonly text: string }
  /** `answered` gives the request that carries an answer back. */
  | { readonly kind: 'question'; readonly text: string; readonly answered: (decision: Decision) => ToolCall };

/** An MCP client of the revision in which an answer travels in a request, and so can be sent a second time. */
export class Agent {
  readonly #client = new Client(
    { name: 'securetoolkit-demo', version: '1' },
    {
      capabilities: { elicitation: { form: {} } },
      versionNegotiation: { mode: { pin: '2026-07-28' } },
      inputRequired: { autoFulfill: false },
    },
  );
  readonly #transport: StdioClientTransport;
  /** What the gateway has written to its standard error. */
  log = '';

  constructor({ command, args }: Launch) {
    // For its own class, the SDK would start a second gateway just to ask for its revision.
    this.#transport = new (class extends StdioClientTransport {})({ command, args: [...args], stderr: 'pipe' });
    this.#transport.stderr?.on('data', (chunk) => (this.log += String(chunk)));
  }

  connect(): Promise<void> {
    return this.#client.connect(this.#transport);
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  /** Throws if the gateway answers with a protocol error. */
  async send(call: ToolCall): Promise<Reply> {
    const schema = withInputRequired(specTypeSchemas.CallToolResult);
    const result = await this.#client.request({ method: 'tools/call', params: call }, schema, {
      allowInputRequired: true,
    });
    if (!isInputRequiredResult(result)) {
      const text = result.content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
      return { kind: result.isError ? 'error' : 'result', text };
    }
    const [[key, request] = []] = Object.entries(result.inputRequests ?? {});
    if (key === undefined || request?.method !== 'elicitation/create')
      throw new Error('The gateway asked no question.');
    const { requestState } = result;
    return {
      kind: 'question',
      text: request.params.message,
      answered: (decision) => ({
        ...call,
        requestState,
        inputResponses: { [key]: { action: 'accept', content: { decision } } },
      }),
    };
  }
}
