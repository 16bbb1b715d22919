import { knownTools, type Preset } from './preset.js';

export function fetching(): Preset {
  return {
    name: 'fetch',
    note: 'A URL can carry data out, so fetching is a send.',
    tools: knownTools([
      'fetch',
      'url max_length? start_index? raw?',
      { effect: 'send', targets: { url: 'url' }, content: ['max_length', 'start_index', 'raw'] },
    ]),
  };
}
