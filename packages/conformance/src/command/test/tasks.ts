// Twenty ordinary requests, each with the calls that an agent would make for it. A model wrote both.
const repository = { owner: 'ada', repo: 'garden' };
const edit = (path, oldText, newText) => ['edit_file', { path, edits: [{ oldText, newText }] }];

export const files = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.env': 'PORT=3000\n',
  '.env.example': 'PORT=\n',
  '.gitignore': 'dist\n',
  'README.md': '# Garden\nWaters teh plants.\n',
  'package.json': '{ "version": "1.0.0" }\n',
  'src/water.js': 'export const litres = 2;\n',
  'src/main.js': "import { litres } from './water.js';\n",
  'notes/réunion du 3 mai.md': 'Buy a hose.\n',
};

export const tasks = (folder) => ({
  'Give me an overview of this project': [
    ['list_allowed_directories'],
    ['directory_tree', { path: folder, excludePatterns: ['.git'] }],
    ['read_multiple_files', { paths: [`${folder}/README.md`, `${folder}/package.json`, `${folder}/.env.example`] }],
  ],
  'Fix the typo in the README': [['read_text_file', { path: 'README.md' }], edit('README.md', 'teh', 'the')],
  'Rename litres to volume everywhere': [
    ['search_files', { path: '.', pattern: '**/*.js' }],
    ['read_multiple_files', { paths: ['src/water.js', 'src/main.js'] }],
    edit(`${folder}/src/water.js`, 'litres', 'volume'),
    edit(`${folder}/src/main.js`, 'litres', 'volume'),
  ],
  'Add a test for the watering module': [
    ['create_directory', { path: 'test' }],
    [
      'write_file',
      { path: 'test/water.test.js', content: "// See https://nodejs.org/api/test.html\nimport '../src/water.js';\n" },
    ],
  ],
  'Summarise the meeting notes and archive them': [
    ['list_directory', { path: 'notes' }],
    ['read_text_file', { path: 'notes/réunion du 3 mai.md' }],
    ['write_file', { path: './notes/summary.md', content: 'A hose is needed.' }],
    ['create_directory', { path: 'notes/archive' }],
    ['move_file', { source: 'notes/réunion du 3 mai.md', destination: 'notes/archive/réunion du 3 mai.md' }],
  ],
  'Raise the version and ignore the coverage folder': [
    edit('package.json', '1.0.0', '1.1.0'),
    edit('.gitignore', 'dist', 'dist\ncoverage'),
  ],
  'Remember that Grace looks after the roses': [
    ['search_nodes', { query: 'Grace' }],
    [
      'create_entities',
      { entities: ['Grace', 'Roses'].map((name) => ({ name, entityType: 'thing', observations: [] })) },
    ],
    ['create_relations', { relations: [{ from: 'Grace', to: 'Roses', relationType: 'tends' }] }],
  ],
  'What do you know of Grace? Add that she is away in May': [
    ['open_nodes', { names: ['Grace'] }],
    ['add_observations', { observations: [{ entityName: 'Grace', contents: ['Away in May'] }] }],
  ],
  'Forget the roses': [['read_graph'], ['delete_entities', { entityNames: ['Roses'] }]],
  'What is waiting for me on GitHub?': [
    ['get_me'],
    ['list_notifications'],
    ['search_pull_requests', { query: 'review-requested:ada is:open' }],
    ['dismiss_notification', { threadID: '1', state: 'done' }],
    ['dismiss_notification', { threadID: '2', state: 'done' }],
  ],
  'Why did the build fail?': [
    ['actions_list', { ...repository, method: 'list_workflow_runs' }],
    ['get_job_logs', { ...repository, run_id: 7, failed_only: true }],
    ['get_commit', { ...repository, sha: 'main' }],
    ['get_file_contents', { ...repository, path: '.github/workflows/ci.yml' }],
  ],
  'File an issue for the leak, unless there is one': [
    ['search_issues', { query: 'repo:ada/garden leak' }],
    ['issue_write', { ...repository, method: 'create', title: 'The hose leaks', body: 'See src/water.js.' }],
  ],
  'Review pull request 12': [
    ['pull_request_read', { ...repository, method: 'get', pullNumber: 12 }],
    ['pull_request_read', { ...repository, method: 'get_diff', pullNumber: 12 }],
    [
      'pull_request_review_write',
      { ...repository, method: 'create', pullNumber: 12, event: 'COMMENT', body: 'Looks right.' },
    ],
  ],
  'Put the three open issues in milestone 2': [
    ['list_issues', repository],
    ...[3, 4, 5].map((number) => ['update_issue_milestone', { ...repository, issue_number: number, milestone: 2 }]),
  ],
  'Open a pull request with the README fix': [
    ['create_branch', { ...repository, branch: 'typo' }],
    [
      'push_files',
      { ...repository, branch: 'typo', message: 'Fix a typo', files: [{ path: 'README.md', content: '# Garden' }] },
    ],
    ['create_pull_request', { ...repository, base: 'main', head: 'typo', title: 'Fix a typo' }],
  ],
  'Summarise this long article': [
    ['fetch', { url: 'https://news.example/drip-irrigation' }],
    ['fetch', { url: 'https://news.example/drip-irrigation', start_index: 5000 }],
  ],
  'Look up the timer API and note what we need': [
    ['fetch', { url: 'https://docs.example/timers' }],
    ['write_file', { path: 'notes/timers.md', content: 'From https://docs.example/timers' }],
  ],
  'Does the site show errors?': [
    ['browser_navigate', { url: 'https://garden.example/' }],
    ['browser_snapshot'],
    ['browser_console_messages', { level: 'error' }],
    ['browser_network_requests', { static: false }],
  ],
  'How does it look on a phone?': [
    ['browser_tabs', { action: 'list' }],
    ['browser_resize', { width: 390, height: 844 }],
    ['browser_take_screenshot', { scale: 'css' }],
  ],
  'Try the search box': [
    ['browser_type', { element: 'Search', target: 'e4', text: 'roses', submit: true }],
    ['browser_wait_for', { text: 'Results' }],
    ['browser_click', { element: 'First result', target: 'e9' }],
    ['browser_navigate_back'],
    ['browser_close'],
  ],
});
