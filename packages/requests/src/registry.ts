import { brand, claimReader, fail, readSealed, readSet, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type Identifier } from '@securetoolkit/identifiers';
import { isToolDefinition, type ToolDefinition } from './tool-definition.js';

export const maxTools = 65_536;

export type RegistryId = Identifier<'registry'>;

export interface RegistrySnapshotClaim {
  readonly id: string;
  readonly tools: readonly ToolDefinition[];
}

/** A fixed set of tools with distinct names, sorted by name. Being registered allows a tool nothing. */
export interface RegistrySnapshot extends Sealed<'RegistrySnapshot'> {
  readonly id: RegistryId;
  readonly tools: readonly ToolDefinition[];
}

/** One exact definition in one exact snapshot. */
export interface ToolDefinitionReference extends Sealed<'ToolDefinitionReference'> {
  readonly registry: RegistrySnapshot;
  readonly definition: ToolDefinition;
}

const snapshot = brand<RegistrySnapshot, ReadonlyMap<string, ToolDefinitionReference>>({ compared: () => undefined });
const reference = brand<ToolDefinitionReference>();
const readClaim = claimReader<RegistrySnapshotClaim>('registry', ['id', 'tools']);

export const isRegistrySnapshot: (value: unknown) => value is RegistrySnapshot = snapshot.is;
export const isToolDefinitionReference: (value: unknown) => value is ToolDefinitionReference = reference.is;

export function validateRegistrySnapshot(claim: RegistrySnapshotClaim): RegistrySnapshot {
  const { id, tools } = readClaim(claim);
  const references = new Map<string, ToolDefinitionReference>();
  const registry = snapshot.seal(
    {
      id: readIdentifier(id, 'registry'),
      tools: readSet(tools, maxTools, 'tool', readDefinition, (tool) => tool.name),
    },
    references,
  );
  for (const definition of registry.tools) references.set(definition.name, reference.seal({ registry, definition }));
  return registry;
}

/** Finds a tool by its exact name. A snapshot always gives the same reference for a name, which keeps equality fast. */
export function referenceTool(registry: RegistrySnapshot, name: string): ToolDefinitionReference {
  return snapshot.reveal(registry, 'registry').get(name) ?? fail('unknownTool', 'toolName');
}

function readDefinition(value: unknown): ToolDefinition {
  return readSealed(value, isToolDefinition, 'tool');
}
