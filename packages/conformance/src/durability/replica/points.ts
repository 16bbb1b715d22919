import type { Awaitable, Change, Store } from '@securetoolkit/guard';

/** Calls `pass` before and after each operation of a store, and inside each commit that writes a record. */
export function withPoints(store: Store, pass: (point: string) => void): Store {
  function around<Args extends unknown[], Result>(name: string, operation: (...args: Args) => Awaitable<Result>) {
    return async (...args: Args): Promise<Result> => {
      pass(`before ${name}`);
      const result = await operation(...args);
      pass(`after ${name}`);
      return result;
    };
  }

  async function commit(change: Change): Promise<string | undefined> {
    const name = change.put.some(({ key }) => key.startsWith('consumed/')) && change.durable ? 'consumption' : 'commit';
    const link: Change['link'] = (...args) => {
      pass(`inside ${name}`);
      return change.link(...args);
    };
    return around(name, () => store.commit({ ...change, link }))();
  }

  return {
    key: store.key,
    paths: store.paths,
    commit,
    get: around('get', store.get.bind(store)),
    list: around('list', store.list.bind(store)),
    purge: around('purge', store.purge.bind(store)),
    auditHeads: around('auditHeads', store.auditHeads.bind(store)),
    readAudit: around('readAudit', store.readAudit.bind(store)),
    pruneAudit: around('pruneAudit', store.pruneAudit.bind(store)),
    close: () => store.close(),
  };
}
