import type { AST } from '@eslint-community/regexpp';

/** One state of a nondeterministic automaton. It goes on to all of `next` if it may be passed. */
export interface Step {
  readonly id: number;
  /** Present if passing consumes a character. */
  readonly takes?: (character: number) => boolean;
  /** Present if passing depends on the facts that hold at this position. */
  readonly holds?: (facts: number) => boolean;
  readonly next: Step[];
}

export interface Automaton {
  readonly start: Step;
  readonly accept: Step;
  readonly backward: boolean;
}

/** The facts about a position, as bits. Each lookaround has one, from `firstLookaround` up. */
export const atStart = 1;
export const atEnd = 2;
export const atWordBoundary = 4;
export const firstLookaround = 8;

const maxLookarounds = 13;
const maxSteps = 250_000;

/** Builds a pattern's automata by Thompson's construction: one for the whole, and one for each lookaround. */
export class Automata {
  /** Inner ones come before the ones that hold them. */
  readonly lookarounds = new Map<AST.LookaroundAssertion, { readonly fact: number; readonly automaton: Automaton }>();
  readonly whole: Automaton;
  usesWordBoundary = false;

  readonly #flags: string;
  readonly #classes = new Map<string, (character: number) => boolean>();
  #size = 0;

  constructor(pattern: AST.Pattern, flags: string) {
    this.#flags = flags;
    this.whole = this.#automaton(pattern.alternatives, false);
  }

  #automaton(alternatives: readonly AST.Alternative[], backward: boolean): Automaton {
    const accept = this.#step({ next: [] });
    return { start: this.#either(alternatives, accept, backward), accept, backward };
  }

  #step({ takes, holds, next }: Omit<Step, 'id'>): Step {
    if (this.#size === maxSteps) throw new Error('it repeats too much');
    return { id: this.#size++, takes, holds, next };
  }

  #either(alternatives: readonly AST.Alternative[], then: Step, backward: boolean): Step {
    const sequence = ({ elements }: AST.Alternative): Step =>
      (backward ? elements : elements.toReversed()).reduce(
        (rest, element) => this.#element(element, rest, backward),
        then,
      );
    return this.#step({ next: alternatives.map(sequence) });
  }

  #element(element: AST.Element, then: Step, backward: boolean): Step {
    switch (element.type) {
      case 'Character':
        return this.#step({ takes: (character) => character === element.value, next: [then] });
      case 'CharacterSet':
      case 'CharacterClass':
      case 'ExpressionCharacterClass':
        return this.#step({ takes: this.#class(element.raw), next: [then] });
      case 'Group':
      case 'CapturingGroup':
        return this.#either(element.alternatives, then, backward);
      case 'Quantifier':
        return this.#repeat(element, then, backward);
      case 'Assertion': {
        const fact = this.#fact(element);
        const wanted = 'negate' in element && element.negate ? 0 : fact;
        return this.#step({ holds: (facts) => (facts & fact) === wanted, next: [then] });
      }
      case 'Backreference':
        throw new Error('a backreference cannot be matched in linear time');
    }
  }

  #repeat({ element, min, max }: AST.Quantifier, then: Step, backward: boolean): Step {
    let rest = then;
    if (max === Infinity) {
      rest = this.#step({ next: [then] });
      rest.next.push(this.#element(element, rest, backward));
    } else {
      for (let count = min; count < max; count++)
        rest = this.#step({ next: [then, this.#element(element, rest, backward)] });
    }
    for (let count = 0; count < min; count++) rest = this.#element(element, rest, backward);
    return rest;
  }

  /** The engine's own expression cannot backtrack on one character, and knows exactly what `\s` or `\p{L}` means. */
  #class(source: string): (character: number) => boolean {
    let takes = this.#classes.get(source);
    if (takes === undefined) {
      const expression = new RegExp(source, this.#flags);
      let last = -1;
      let taken = false;
      takes = (character) =>
        character === last ? taken : (taken = expression.test(String.fromCodePoint((last = character))));
      this.#classes.set(source, takes);
    }
    return takes;
  }

  #fact(assertion: AST.Assertion): number {
    switch (assertion.kind) {
      case 'start':
        return atStart;
      case 'end':
        return atEnd;
      case 'word':
        this.usesWordBoundary = true;
        return atWordBoundary;
      default:
        return this.lookarounds.get(assertion)?.fact ?? this.#lookaround(assertion);
    }
  }

  #lookaround(assertion: AST.LookaroundAssertion): number {
    // Read from the end of the text, a lookahead accepts at every position where it holds.
    const automaton = this.#automaton(assertion.alternatives, assertion.kind === 'lookahead');
    if (this.lookarounds.size === maxLookarounds) throw new Error(`it has more than ${maxLookarounds} lookarounds`);
    const fact = firstLookaround << this.lookarounds.size;
    this.lookarounds.set(assertion, { fact, automaton });
    return fact;
  }
}
