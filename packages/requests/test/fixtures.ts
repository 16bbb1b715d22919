import {
  referenceTool,
  validateCanonicalRequest,
  validateRegistrySnapshot,
  validateToolDefinition,
  type CanonicalRequest,
  type ToolDefinitionClaim,
  type ToolDefinitionReference,
} from '@securetoolkit/requests';

/** A tool in a registry of its own. Unless told otherwise, it takes any object. */
export function toolWith(claim: Partial<ToolDefinitionClaim> = {}): ToolDefinitionReference {
  const definition = validateToolDefinition({
    name: 'send_email',
    inputSchema: { type: 'object' },
    capabilities: ['send'],
    ...claim,
  });
  return referenceTool(validateRegistrySnapshot({ id: 'registry-1', tools: [definition] }), definition.name);
}

export const openTool = toolWith();

export function requestOf(value: unknown, tool = openTool, assessmentId = 'assessment-1'): CanonicalRequest {
  return validateCanonicalRequest({ version: 1, tool, assessmentId, arguments: value });
}

export function requestOfText(argumentsText: string, tool = openTool): CanonicalRequest {
  return validateCanonicalRequest({ version: 1, tool, assessmentId: 'assessment-1', argumentsText });
}
