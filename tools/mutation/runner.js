import { performance } from 'node:perf_hooks';
import { globSync } from 'tinyglobby';
import { compileSuite } from './suite.js';

// Instrumented code reads the active mutant from here, and records what it reaches.
const stryker = (globalThis.__stryker__ ??= {});
const [passed, failed] = [0, 1];
const slowMilliseconds = 50;

/**
 * Runs the protocol's synchronous tests inside Stryker's worker. Stryker's Vitest runner starts a thread and loads every
 * library for each mutant, and runs the whole suite for any mutant that a fixture reaches, which here is most of them.
 * A test's identifier is `file#position`; the file alone stands for its loading, and so for all its tests.
 */
class InProcessRunner {
  static inject = ['options'];
  #options;
  #files;
  #evaluate;
  #killers = [];
  #slow = new Set();

  constructor(options) {
    this.#options = options.inProcess;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    this.#files = this.#options.tests.flatMap((pattern) => globSync(pattern).sort());
    this.#evaluate = await compileSuite(this.#options.setup, this.#files);
  }

  async dryRun() {
    const tests = [];
    const record = (id, name, action) => {
      stryker.currentTestId = id;
      const start = performance.now();
      const failureMessage = failureOf(action);
      const status = failureMessage === undefined ? passed : failed;
      tests.push({
        id,
        name: `${id} ${name}`,
        fileName: fileOf(id),
        status,
        failureMessage,
        timeSpentMs: performance.now() - start,
      });
    };
    for (const file of this.#files) {
      let found = [];
      record(file, 'loads', () => (found = this.#evaluate()(file)));
      found.forEach(({ name, run }, position) => record(`${file}#${position}`, name, run));
    }
    stryker.currentTestId = undefined;
    return { status: 'complete', tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter, sandboxFileName, hitLimit }) {
    Object.assign(stryker, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    const failure = this.#firstFailure(testFilter, sandboxFileName);
    const isEndless = stryker.hitCount > hitLimit;
    Object.assign(stryker, { activeMutant: undefined, hitLimit: undefined });
    if (!failure) return { status: 'survived', nrOfTests: testFilter.length };
    if (isEndless) return { status: 'timeout', reason: 'The mutant was reached a hundred times too often' };

    // An earlier mutant may have damaged this process. On an error, Stryker tries again in a new one.
    if (this.#firstFailure([failure.id], sandboxFileName)) throw new Error(`${failure.id} fails without a mutant`);
    this.#killers = [failure.id, ...this.#killers.filter((id) => id !== failure.id)].slice(0, 8);
    return { status: 'killed', killedBy: [failure.id], failureMessage: failure.message, nrOfTests: 1 };
  }

  #firstFailure(covering, mutatedFile) {
    const load = this.#evaluate();
    const wanted = new Set(covering);
    const isWanted = (id) => wanted.has(id) || wanted.has(fileOf(id));
    const files = new Set(covering.map(fileOf));
    const isNear = (file) => mutatedFile.includes(file.split('/', 2).join('/'));
    const order = this.#files.filter((file) => files.has(file)).sort((a, b) => isNear(b) - isNear(a));

    // The order only saves time: what killed a neighbour, then the quick tests, then the slow.
    function* candidates(killers, slow) {
      yield* killers.filter(isWanted);
      for (const wantsSlow of [false, true])
        for (const file of order) {
          yield file;
          yield* load(file)
            .map((_, position) => `${file}#${position}`)
            .filter((id) => isWanted(id) && slow.has(id) === wantsSlow);
        }
    }
    for (const id of candidates(this.#killers, new Set(this.#slow))) {
      const [file, position] = id.split('#');
      const loading = failureOf(() => load(file));
      if (loading !== undefined) return { id: file, message: loading };
      const start = performance.now();
      const message = position && failureOf(load(file)[position].run);
      if (performance.now() - start > slowMilliseconds) this.#slow.add(id);
      if (message !== undefined) return { id, message };
    }
    return undefined;
  }
}

function fileOf(id) {
  return id.split('#')[0];
}

function failureOf(action) {
  try {
    return action() instanceof Promise ? 'This runner takes only synchronous tests' : undefined;
  } catch (error) {
    return String(error).slice(0, 200);
  }
}

export const strykerPlugins = [{ kind: 'TestRunner', name: 'in-process', injectableClass: InProcessRunner }];
export const strykerValidationSchema = { properties: { inProcess: { type: 'object' } } };
