import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** The declarations in one package's API report. */
export interface ApiReport {
  readonly declarations: ReadonlyMap<string, readonly ts.Node[]>;
  /** Each local name that stands for a name of another of our packages. */
  readonly imports: ReadonlyMap<string, { readonly from: string; readonly name: string }>;
  /** The functions, constants and classes that a user can reach, with their local names. */
  readonly values: ReadonlyMap<string, string>;
}

/** The text of every committed report, by package. The build fails if one is missing or stale. */
export function readReports(): Record<string, string> {
  const packages = join(import.meta.dirname, '../../..');
  return Object.fromEntries(
    readdirSync(packages)
      .map((name) => [name, join(packages, name, 'etc', `${name}.api.md`)] as const)
      .filter(([, file]) => existsSync(file))
      .map(([name, file]) => [name, readFileSync(file, 'utf8')]),
  );
}

export function parseReport(text: string): ApiReport {
  const code = /^```ts\n(.*)^```/ms.exec(text)?.[1];
  if (code === undefined) throw new Error('An API report holds a block of TypeScript.');
  const { statements } = ts.createSourceFile('report.d.ts', code, ts.ScriptTarget.Latest, true);
  const declared = statements.flatMap(declarationsIn);

  const declarations = new Map<string, ts.Node[]>();
  for (const [name, node] of declared) declarations.set(name, [...(declarations.get(name) ?? []), node]);
  const values = new Map([
    ...declared.filter(([, node]) => isValue(node) && isExported(node)).map(([name]) => [name, name] as const),
    ...statements.flatMap(renamedExportsIn).filter(([, local]) => declarations.get(local)?.some(isValue)),
  ]);
  return { declarations, imports: new Map(statements.flatMap(importsIn)), values };
}

function declarationsIn(statement: ts.Statement): [string, ts.Declaration][] {
  const nodes = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
  return (nodes as readonly ts.Node[] as ts.NamedDeclaration[]).flatMap((node) =>
    node.name ? [[node.name.getText(), node] as [string, ts.Declaration]] : [],
  );
}

function isValue(node: ts.Node): boolean {
  return !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);
}

function isExported(node: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;
}

function renamedExportsIn(statement: ts.Statement): (readonly [string, string])[] {
  if (!ts.isExportDeclaration(statement) || !statement.exportClause || !ts.isNamedExports(statement.exportClause))
    return [];
  return statement.exportClause.elements.map(({ name, propertyName = name }) => [name.text, propertyName.text]);
}

function importsIn(statement: ts.Statement): (readonly [string, { from: string; name: string }])[] {
  if (!ts.isImportDeclaration(statement)) return [];
  const from = /@securetoolkit\/([\w-]+)/.exec(statement.moduleSpecifier.getText())?.[1];
  const bindings = statement.importClause?.namedBindings;
  if (from === undefined || !bindings) return [];
  if (!ts.isNamedImports(bindings)) throw new Error(`The types of ${from} must be imported by name.`);
  return bindings.elements.map(({ name, propertyName = name }) => [name.text, { from, name: propertyName.text }]);
}
