import ts from 'typescript';
import { parseReport, type ApiReport } from './api-report.js';

/** Which way sealed values pass through an export. */
export interface Flow {
  readonly yields: Set<string>;
  readonly takes: Set<string>;
}

/** Stands for a type parameter that any sealed type can fill. */
const anySealed = 'Sealed';

/** What the API reports of several packages say of sealed types. */
export class Surface {
  readonly #reports: ReadonlyMap<string, ApiReport>;

  /** `reports` maps each package's name to the text of its report. */
  constructor(reports: Readonly<Record<string, string>>) {
    this.#reports = new Map(Object.entries(reports).map(([name, text]) => [name, parseReport(text)]));
  }

  sealedTypes(): string[] {
    return [...this.#reports.values()]
      .flatMap(({ declarations }) => [...declarations].filter(([, nodes]) => nodes.some(isSealed)))
      .map(([name]) => name);
  }

  /** The name of the export that recognises a type. */
  guardOf(type: string): string | undefined {
    const isGuard = (node: ts.Node): boolean => new RegExp(`\\bvalue is ${type};?$`).test(node.getText());
    return [...this.#reports.values()]
      .flatMap(({ values, declarations }) => [...values].filter(([, local]) => declarations.get(local)?.some(isGuard)))
      .at(0)?.[0];
  }

  /** The flow through every exported value, keyed `package.export`. A sealed type's own fields are not followed. */
  flows(): Map<string, Flow> {
    const flows = new Map<string, Flow>();
    for (const [name, { values }] of this.#reports) {
      for (const [exported, local] of values) {
        const flow = { yields: new Set<string>(), takes: new Set<string>() };
        this.#followName(name, local, flow, new Map());
        flows.set(`${name}.${exported}`, flow);
      }
    }
    return flows;
  }

  #followName(inPackage: string, name: string, flow: Flow, seen: Seen): void {
    const report = this.#reports.get(inPackage);
    const imported = report?.imports.get(name);
    if (imported) this.#followName(imported.from, imported.name, flow, seen);
    for (const node of report?.declarations.get(name) ?? []) {
      if (isSealed(node) || name === anySealed) flow.yields.add(name);
      else if (isFirstVisit(seen, node, flow)) this.#follow(inPackage, node, flow, seen);
    }
  }

  #follow(inPackage: string, node: ts.Node, flow: Flow, seen: Seen): void {
    // A guard narrows a value that the caller already has.
    if (ts.isTypePredicateNode(node)) return;
    const name = referencedName(node);
    if (name !== undefined) this.#followName(inPackage, name, flow, seen);
    // What a parameter yields, the export takes; and what it gives to a callback, it yields.
    const inner = ts.isParameter(node) ? { yields: flow.takes, takes: flow.yields } : flow;
    node.forEachChild((child) => this.#follow(inPackage, child, inner, seen));
  }
}

type Seen = Map<Set<string>, Set<ts.Node>>;

function isFirstVisit(seen: Seen, node: ts.Node, { yields }: Flow): boolean {
  const nodes = seen.get(yields) ?? new Set();
  seen.set(yields, nodes);
  return !nodes.has(node) && Boolean(nodes.add(node));
}

function referencedName(node: ts.Node): string | undefined {
  if (ts.isTypeReferenceNode(node)) return node.typeName.getText();
  if (ts.isExpressionWithTypeArguments(node)) return node.expression.getText();
  return ts.isTypeQueryNode(node) ? node.exprName.getText() : undefined;
}

function isSealed(node: ts.Node): boolean {
  if (ts.isTypeAliasDeclaration(node))
    return (ts.isIntersectionTypeNode(node.type) ? node.type.types : [node.type]).some(isSeal);
  return ts.isInterfaceDeclaration(node) && (node.heritageClauses ?? []).some(({ types }) => types.some(isSeal));
}

function isSeal(type: ts.Node): boolean {
  return referencedName(type) === anySealed;
}
