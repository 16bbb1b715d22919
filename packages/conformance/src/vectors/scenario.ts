import { ProtocolFailure } from '@securetoolkit/foundation';
import { evaluate, follow, isReference, leavesOf, replaceAt, type Expression, type Expressions } from './expression.js';
import { perform, type Arguments } from './operations.js';

/** A protocol failure, with the name of the value whose own call threw it. */
export class StepFailure extends Error {
  readonly step: string;
  readonly failure: ProtocolFailure;

  constructor(step: string, failure: ProtocolFailure) {
    super(`${step} failed with ${failure.message}`);
    this.step = step;
    this.failure = failure;
  }
}

/** Named values, each built when it is first needed. One that no change reaches is the very value of the parent. */
export class Scenario {
  readonly expressions: Expressions;
  readonly #parent: Scenario | undefined;
  readonly #reached = new Map<string, boolean>();
  readonly #values = new Map<string, unknown>();
  readonly #visited = new Set<string>();
  #variant: Scenario = this;
  #sigil = '';

  constructor(expressions: Expressions, parent?: Scenario) {
    this.expressions = expressions;
    this.#parent = parent;
  }

  /** This scenario after `change`. There, `~name` is that value after `variant` as well. */
  with(change: Expressions, variant: Expressions = {}): Scenario {
    const changed = this.#apply(change);
    changed.#variant = changed.#apply(variant);
    changed.#variant.#sigil = '~';
    return changed;
  }

  /** The value of a reference such as `@request.assessment`. */
  lookUp(reference: string): unknown {
    const [name = '', ...path] = reference.slice(1).split('.');
    return follow((reference.startsWith('~') ? this.#variant : this).value(name), path);
  }

  value(name: string): unknown {
    if (this.#parent && !this.#isReached(name)) return this.#parent.value(name);
    this.#visited.add(name);
    if (!this.#values.has(name)) this.#values.set(name, this.evaluate(this.#expressionOf(name), name));
    return this.#values.get(name);
  }

  evaluate(expression: Expression, name = 'an expression'): unknown {
    const step = this.#sigil + name;
    return evaluate(expression, {
      lookUp: (reference) => this.lookUp(reference),
      call: (operation, args, call) => attempt(call === expression ? step : `a call inside ${step}`, operation, args),
    });
  }

  /** Whether this scenario, or its variant, has set out to build its own value of that name. */
  hasUsed(name: string): boolean {
    return this.#visited.has(name) || this.#variant.#visited.has(name);
  }

  #apply(change: Expressions): Scenario {
    const expressions = { ...this.expressions };
    const changed = new Scenario(expressions, this);
    for (const [path, value] of Object.entries(change)) {
      const [name = '', ...rest] = path.split('.');
      expressions[name] = replaceAt(expressions[name], rest, value);
      changed.#reached.set(name, true);
    }
    return changed;
  }

  #isReached(name: string): boolean {
    const reached = this.#reached.get(name) ?? namesIn(this.#expressionOf(name)).some((each) => this.#isReached(each));
    this.#reached.set(name, reached);
    return reached;
  }

  #expressionOf(name: string): Expression {
    const expression = this.expressions[name];
    if (expression === undefined) throw new Error(`The scenario has no value ${name}.`);
    return expression;
  }
}

/** The names of the values to which an expression refers. */
export function namesIn(expression: Expression): string[] {
  return leavesOf(expression, '').flatMap(([, leaf]) => (isReference(leaf) ? leaf.slice(1).split('.', 1) : []));
}

function attempt(step: string, operation: string, args: Arguments): unknown {
  try {
    return perform(operation, args);
  } catch (error) {
    throw error instanceof ProtocolFailure ? new StepFailure(step, error) : error;
  }
}
