import type { CanonicalRequest } from '@securetoolkit/requests';
import type { Condition, Scalar } from './condition.js';
import { compileRespellings } from './respellings.js';
import { compileTextTest, type TextTest } from './text-test.js';
import { doubt, no, yes, type Truth } from './truth.js';

/**
 * A condition as one flat object. With thousands of rules, a decision's time goes on fetching them from memory, so the
 * common tests keep their operands here and not in closures.
 */
export class ValueTest {
  readonly #equals: Scalar | undefined;
  readonly #members: ReadonlySet<unknown> | undefined;
  readonly #memberTypes: number;
  readonly #isRespelling: ((text: string) => boolean) | undefined;
  readonly #above: number | undefined;
  readonly #below: number | undefined;
  readonly #atLeast: number | undefined;
  readonly #atMost: number | undefined;
  readonly #text: TextTest | undefined;

  constructor(condition: Condition) {
    const { equals, in: members } = condition;
    this.#equals = equals;
    this.#members = members && new Set(members);
    this.#memberTypes = members?.reduce<number>((types, member) => types | typeBit(member), 0) ?? 0;
    this.#isRespelling = compileRespellings([equals, ...(members ?? [])]);
    this.#above = condition.above;
    this.#below = condition.below;
    this.#atLeast = condition.atLeast;
    this.#atMost = condition.atMost;
    this.#text = compileTextTest(condition);
  }

  /** Tests a value that is present and is no list. */
  protected ofValue(value: unknown, request: CanonicalRequest | undefined): Truth {
    let truth = yes;
    if (this.#equals !== undefined && value !== this.#equals) truth &= this.#ofOther(value, typeBit(this.#equals));
    if (this.#members?.has(value) === false) truth &= this.#ofOther(value, this.#memberTypes);
    if ((this.#above ?? this.#below ?? this.#atLeast ?? this.#atMost) !== undefined) truth &= this.#ofNumber(value);
    if (this.#text) truth &= typeof value === 'string' ? this.#text(value, request) : doubt;
    return truth;
  }

  /** A value that is none of those named differs for certain only if it has their type and is no other spelling. */
  #ofOther(value: unknown, types: number): Truth {
    if ((typeBit(value) & types) === 0) return doubt;
    return typeof value === 'string' && this.#isRespelling?.(value) ? doubt : no;
  }

  #ofNumber(value: unknown): Truth {
    if (typeof value !== 'number' || !Number.isFinite(value)) return doubt;
    const highEnough = value > (this.#above ?? -Infinity) && value >= (this.#atLeast ?? -Infinity);
    return highEnough && value < (this.#below ?? Infinity) && value <= (this.#atMost ?? Infinity) ? yes : no;
  }
}

function typeBit(value: unknown): number {
  if (typeof value === 'string') return 0b001;
  if (typeof value === 'number') return 0b010;
  return typeof value === 'boolean' ? 0b100 : 0;
}
