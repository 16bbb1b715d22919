import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { fileOf, inOrder, survey } from './order.js';
import { compileSuite } from './suite.js';

// Instrumented code reads the active mutant from here, and records what it reaches.
const stryker = (globalThis.__stryker__ ??= {});
const [passed, failed] = [0, 1];
// One worker makes the survey, and leaves it in the sandbox for the others.
const surveyFile = 'survey.json';

/**
 * Runs the protocol's synchronous tests inside Stryker's worker. Stryker's Vitest runner starts a thread and loads every
 * library for each mutant, and runs the whole suite for any mutant that a constant or a fixture reaches.
 */
class InProcessRunner {
  static inject = ['options'];
  #options;
  #files;
  #evaluate;
  #survey;
  #recentKillers = [];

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
      const start = process.cpuUsage();
      const failureMessage = failureOf(action);
      const { user, system } = process.cpuUsage(start);
      const status = failureMessage === undefined ? passed : failed;
      tests.push({ id, name, fileName: fileOf(id), status, failureMessage, timeSpentMs: (user + system) / 1000 });
    };
    for (const file of this.#files) {
      let found = [];
      record(file, `${file} loads`, () => (found = this.#evaluate()(file)));
      for (const [position, { name, run }] of found.entries())
        if (!new RegExp(this.#options.leaveOut).test(name)) record(`${file}#${position}`, name, run);
    }
    stryker.currentTestId = undefined;
    writeFileSync(surveyFile, JSON.stringify(survey(tests, stryker.mutantCoverage.perTest)));
    return { status: 'complete', tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun(run) {
    this.#survey ??= JSON.parse(readFileSync(surveyFile, 'utf8'));
    const ids = inOrder(this.#survey, run, this.#recentKillers);
    Object.assign(stryker, { activeMutant: run.activeMutant.id, hitCount: 0, hitLimit: run.hitLimit });
    const failure = this.#firstFailure(ids);
    const isEndless = stryker.hitCount > run.hitLimit;
    Object.assign(stryker, { activeMutant: undefined, hitLimit: undefined });
    if (!failure) return { status: 'survived', nrOfTests: ids.length };
    if (isEndless) return { status: 'timeout', reason: 'The mutant was reached a hundred times too often' };

    // An earlier mutant may have damaged this process. On an error, Stryker tries again in a new one.
    const { id, failureMessage } = failure;
    if (this.#firstFailure([id])) throw new Error(`${id} fails without a mutant`);
    this.#recentKillers = [...new Set([id, ...this.#recentKillers])].slice(0, 4);
    return { status: 'killed', killedBy: [id], failureMessage, nrOfTests: ids.indexOf(id) + 1 };
  }

  #firstFailure(ids) {
    const testsOf = this.#evaluate();
    for (const id of ids) {
      const [file, position] = id.split('#');
      const failureMessage = failureOf(() => testsOf(file)[position]?.run());
      if (failureMessage !== undefined) return { id, failureMessage };
    }
    return undefined;
  }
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
