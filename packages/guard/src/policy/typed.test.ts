import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

it('compiles a typed policy, and none with a misspelt tool or argument', () => {
  const file = fileURLToPath(new URL('../../test/typed-policy.ts', import.meta.url));
  const program = ts.createProgram([file], {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
    customConditions: ['@securetoolkit/source'],
  });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});
