import { atEnd, atStart, type Automaton, type Step } from './automaton.js';

/** Everywhere that an automaton may be at one position, and where that has led before. */
interface State {
  readonly steps: readonly Step[];
  readonly accepts: boolean;
  readonly plain: (State | undefined)[];
  readonly others: Map<number, State>;
}

const maxRemembered = 100_000;
const characters = 0x110000;

/** Runs an automaton down every path at once, so each character is read once. Moves are remembered, within a bound. */
export class Scanner {
  readonly #automaton: Automaton;
  readonly #unicode: boolean;
  /** True if a match can begin only where the scan does. */
  readonly #anchored: boolean;
  readonly #states = new Map<string, State>();
  readonly #firstStates = new Map<number, State>();
  #remembered = 0;

  constructor(automaton: Automaton, unicode: boolean) {
    this.#automaton = automaton;
    this.#unicode = unicode;
    const edge = automaton.backward ? atEnd : atStart;
    const later = reach([automaton.start], (holds) => holds(~edge) || holds(0));
    this.#anchored = !later.some((step) => step.takes !== undefined || step === automaton.accept);
  }

  /** Whether the automaton accepts anywhere. Given a `fact`, it instead records in `marks` every position where it does. */
  scan(text: string, marks: Uint16Array | undefined, fact = 0): boolean {
    const { backward } = this.#automaton;
    const last = backward ? 0 : text.length;
    let position = text.length - last;
    let state = this.#first(factsAt(position, text, marks));
    for (;;) {
      if (state.accepts) {
        if (marks === undefined || fact === 0) return true;
        marks[position] = (marks[position] ?? 0) | fact;
      }
      if (position === last || (this.#anchored && state.steps.length === 0)) return false;
      let character = text.charCodeAt(backward ? position - 1 : position);
      if (this.#unicode && (character & 0xfc00) === (backward ? 0xdc00 : 0xd800)) {
        const pair = text.codePointAt(backward ? position - 2 : position) ?? 0;
        if (pair > 0xffff) character = pair;
      }
      position += (backward ? -1 : 1) * (character > 0xffff ? 2 : 1);
      const move = factsAt(position, text, marks) * characters + character;
      state = (move < 0x80 ? state.plain[move] : state.others.get(move)) ?? this.#learn(state, move);
    }
  }

  #first(facts: number): State {
    return this.#firstStates.getOrInsertComputed(facts, () => this.#settle([], facts));
  }

  #learn(from: State, move: number): State {
    if (++this.#remembered > maxRemembered) this.#forget(from);
    const moved = from.steps.filter((step) => step.takes?.(move % characters)).map((step) => step.next[0] as Step);
    const state = this.#settle(moved, Math.floor(move / characters));
    if (move < 0x80) from.plain[move] = state;
    else from.others.set(move, state);
    return state;
  }

  #forget(current: State): void {
    current.plain.length = 0;
    current.others.clear();
    this.#states.clear();
    this.#firstStates.clear();
    this.#remembered = 0;
  }

  #settle(moved: Step[], facts: number): State {
    const { start, accept } = this.#automaton;
    const reached = reach([...moved, start], (holds) => holds(facts));
    const steps = reached.filter((step) => step.takes !== undefined).sort((left, right) => left.id - right.id);
    const accepts = reached.includes(accept);
    const key = steps.map((step) => step.id).join() + (accepts ? '.' : '');
    let state = this.#states.get(key);
    if (state === undefined) {
      this.#states.set(key, (state = { steps, accepts, plain: [], others: new Map() }));
      this.#remembered += steps.length + 32;
    }
    return state;
  }
}

function factsAt(position: number, text: string, marks: Uint16Array | undefined): number {
  return (position === 0 ? atStart : 0) | (position === text.length ? atEnd : 0) | (marks?.[position] ?? 0);
}

/** The steps that can be reached without consuming a character. */
function reach(from: readonly Step[], passes: (holds: (facts: number) => boolean) => boolean): Step[] {
  const reached = new Set(from);
  for (const { takes, holds, next } of reached) {
    if (takes === undefined && (holds === undefined || passes(holds))) for (const step of next) reached.add(step);
  }
  return [...reached];
}
