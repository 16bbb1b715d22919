import { isDirectToolOutput, ToolMessage } from '@langchain/core/messages';
import { Command, isCommand, MemorySaver, type CommandParams } from '@langchain/langgraph';
import type { Reading } from '@securetoolkit/guard';

/** What a tool gave, with a `content_and_artifact` pair taken apart. */
export interface Output {
  readonly content: unknown;
  readonly artifact?: unknown;
}

/** The guard keeps a result as a structured clone, which would strip a message or a command of its class. */
export interface StoredOutput extends Output {
  readonly serialized?: [string, Uint8Array];
}

const { serde } = new MemorySaver();

export async function toStored({ content, artifact }: Output): Promise<StoredOutput> {
  if (!isDirectToolOutput(content)) return { content, artifact };
  const direct = isCommand(content)
    ? { command: { update: content.update, goto: content.goto, graph: content.graph } }
    : { message: content };
  return { content: undefined, artifact, serialized: await serde.dumpsTyped(direct) };
}

export async function fromStored({ content, artifact, serialized }: StoredOutput): Promise<Output> {
  if (serialized === undefined) return { content, artifact };
  const { command, message } = (await serde.loadsTyped(...serialized)) as {
    command?: CommandParams;
    message?: unknown;
  };
  return { content: command ? new Command(command) : message, artifact };
}

export function unwrap({ content }: Output): Reading {
  if (ToolMessage.isInstance(content)) return { failed: content.status === 'error', data: content.content };
  return { failed: false, data: isCommand(content) ? undefined : content };
}
