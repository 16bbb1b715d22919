import { destructive, knownTools, privateRead, quietWrite, type Preset } from './preset.js';

export function memory(): Preset {
  return {
    name: 'memory',
    note: 'Adding never asks: it loses nothing, and what is recalled counts as untrusted. Forgetting asks.',
    tools: knownTools(
      ['read_graph', '', privateRead],
      ['search_nodes', 'query', privateRead],
      ['open_nodes', 'names', privateRead],
      ['create_entities', 'entities', quietWrite],
      ['create_relations', 'relations', quietWrite],
      ['add_observations', 'observations', quietWrite],
      ['delete_entities delete_observations delete_relations', '...', destructive],
    ),
  };
}
