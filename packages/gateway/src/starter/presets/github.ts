import type { ToolPolicy } from '@securetoolkit/guard';
import { destructive, knownTools, privateRead, quietWrite, words, type Preset } from './preset.js';

const repositoryReads = `actions_get actions_list find_duplicate get_code_quality_finding get_code_scanning_alert get_commit
  get_dependabot_alert get_discussion get_discussion_comments get_file_blame get_file_contents get_issue get_issue_comments
  get_job_logs get_label get_latest_release get_pull_request get_pull_request_comments get_pull_request_diff
  get_pull_request_files get_pull_request_reviews get_pull_request_status get_release_by_tag get_repository_tree
  get_secret_scanning_alert get_tag issue_dependency_read issue_read list_branches list_code_scanning_alerts list_commits
  list_dependabot_alerts list_discussion_categories list_discussions list_issue_fields list_issue_types list_issues
  list_label list_notifications list_pull_requests list_releases list_repository_collaborators
  list_repository_security_advisories list_secret_scanning_alerts list_tags projects_get projects_list pull_request_read
  ui_get`;
const searches = 'search_code search_commits search_issues search_pull_requests search_repositories';

/** Anyone may be able to read what these write. */
const publishing = `add_comment_to_pending_review add_issue_comment add_pull_request_review_comment
  add_reply_to_pull_request_comment create_branch create_issue create_pull_request create_pull_request_review issue_write
  pull_request_review_write set_issue_fields submit_pending_pull_request_review update_issue update_issue_assignees
  update_issue_body update_issue_labels update_issue_state update_issue_title update_issue_type update_pull_request
  update_pull_request_body update_pull_request_title`;
/** These write no text, and can be undone. */
const arranging = `add_issue_comment_reaction add_issue_reaction add_pull_request_review_comment_reaction add_sub_issue
  remove_sub_issue reprioritize_sub_issue request_copilot_review star_repository sub_issue_write unstar_repository
  update_issue_milestone update_pull_request_draft_state update_pull_request_state`;
/** A commit runs the repository's workflows, and Copilot runs code. */
const drastic = `actions_run_trigger assign_copilot_to_issue assign_copilot_to_issue_with_intent create_or_update_file
  delete_file delete_pending_pull_request_review delete_repository discussion_comment_write label_write
  manage_notification_subscription manage_repository_notification_subscription mark_all_notifications_read
  merge_pull_request projects_write push_files update_pull_request_branch`;

/** What is not here is asked about. So is `event`, which can approve a pull request. */
const content =
  words(`after_id assignees base before_id body branch comment_id commentId commitID content draft duplicate_of
  from_branch head issue_number labels line method milestone path pullNumber reaction replace_parent reviewers side
  startLine startSide state state_reason sub_issue_id subjectType title`);
const inRepository = { targets: { owner: 'github-owner', repo: 'github-repo' }, content };
const publicRead: ToolPolicy = { effect: 'read' };

export function github(): Preset {
  return {
    name: 'GitHub',
    note: 'A repository may be private and an issue public, so whatever publishes text is a send.',
    tools: knownTools(
      [repositoryReads, 'owner ...', privateRead],
      [searches, 'query ...', privateRead],
      ['get_gist', 'gist_id', privateRead],
      ['get_notification_details', 'notificationID', privateRead],
      ['get_teams', 'user?', privateRead],
      ['get_team_members list_org_repository_security_advisories', 'org ...', privateRead],
      ['list_gists list_starred_repositories', 'username ...', privateRead],
      ['get_me', '', publicRead],
      ['search_users search_orgs', 'query ...', publicRead],
      ['get_global_security_advisory list_global_security_advisories', 'ghsaId ...', publicRead],
      [publishing, 'owner repo ...', { effect: 'send', ...inRepository }],
      [arranging, 'owner repo ...', { effect: 'write', ...inRepository }],
      ['dismiss_notification', 'threadID state', quietWrite],
      [
        'resolve_review_thread unresolve_review_thread issue_dependency_write request_pull_request_reviewers',
        '...',
        { effect: 'write' },
      ],
      ['create_gist update_gist create_repository fork_repository', '...', { effect: 'send' }],
      [drastic, '...', destructive],
    ),
  };
}
