import { atMost, ignore } from '../waiting.js';
import { fieldsOf } from '../wire/verbatim.js';
import type { Caller } from './dialogue.js';
import type { Run } from './run.js';

const acknowledgementMilliseconds = 5000;
const reopenMilliseconds = 2000;

/** What we follow on a server: its lists, some resources and its log. It outlives a run, and is put to the next. */
export class Following<Who extends Caller> {
  /** How many subscriptions want each resource. */
  readonly #resources = new Map<string, number>();
  #level: unknown;
  #listening: AbortController | undefined;
  #acknowledge: () => void = ignore;
  readonly #missed: () => void;

  /** `missed` is called when changes may have gone unheard. */
  constructor(missed: () => void) {
    this.#missed = missed;
  }

  async restore(run: Run<Who>): Promise<void> {
    if (run.dialogue.modern) return this.#listen(run);
    const subscriptions = [...this.#resources.keys()].map((uri) => run.request('resources/subscribe', { uri }));
    await Promise.allSettled([this.setLevel(run, this.#level), ...subscriptions]);
  }

  async setLevel(run: Run<Who> | undefined, level: unknown): Promise<void> {
    this.#level = level;
    if (level === undefined || run?.capabilities.logging === undefined || run.dialogue.modern) return;
    await run.request('logging/setLevel', { level });
  }

  async add(run: Run<Who>, uri: string): Promise<void> {
    if (!run.dialogue.modern) await run.request('resources/subscribe', { uri });
    this.#resources.set(uri, (this.#resources.get(uri) ?? 0) + 1);
    if (run.dialogue.modern) await this.#listen(run);
  }

  async remove(run: Run<Who> | undefined, uri: string): Promise<void> {
    const count = this.#resources.get(uri) ?? 0;
    if (count > 1) return void this.#resources.set(uri, count - 1);
    this.#resources.delete(uri);
    await (run?.dialogue.modern === true ? this.#listen(run) : run?.request('resources/unsubscribe', { uri }));
  }

  acknowledged(): void {
    this.#acknowledge();
  }

  /** In the later era one open request carries every change, and is replaced when we want others. */
  async #listen(run: Run<Who>): Promise<void> {
    const changes = (kind: string): boolean => fieldsOf(run.capabilities[kind]).listChanged === true;
    const lists = {
      toolsListChanged: changes('tools'),
      promptsListChanged: changes('prompts'),
      resourcesListChanged: changes('resources'),
    };
    const earlier = this.#listening;
    const { signal } = (this.#listening = new AbortController());
    if (this.#resources.size > 0 || Object.values(lists).includes(true)) {
      const notifications = { ...lists, resourceSubscriptions: [...this.#resources.keys()] };
      const ended = run.request('subscriptions/listen', { notifications }, { signal, timeout: null }).catch(ignore);
      const acknowledged = new Promise<void>((resolve) => (this.#acknowledge = resolve));
      void Promise.all([acknowledged, ended]).then(() => {
        setTimeout(() => {
          if (!signal.aborted && run.dialogue.open) void this.#listen(run).then(this.#missed);
        }, reopenMilliseconds).unref();
      });
      await atMost(acknowledgementMilliseconds, Promise.race([acknowledged, ended]));
    }
    earlier?.abort();
  }
}
