import { allows, PERMISSIONS, type Permission } from '../permissions.ts';

// The catalogue names a permission for each resource and action. Routes check them in the groups that roles hold them in.

const each = (resources: string, actions: string) =>
  resources.split(' ').flatMap((resource) => actions.split(' ').map((action) => `${resource}_${action}`));
const SCOPES = 'organization workspace project';

const NAMES: Partial<Record<Permission, string[]>> = {
  'tasks:read': each('tasks rules', 'read'),
  'tasks:write': each('tasks rules', 'create'),
  'inferences:read': each('prompts responses', 'read'),
  validate: each('prompts responses', 'create'),
  'models:read': [
    ...each('project', 'list_models list_jobs'),
    ...each('model', 'read query_metrics list_metric_versions'),
    ...each('project_job', 'read read_logs read_runs read_errors'),
  ],
  'models:write': [
    ...each('project', 'create_model create_job generate_metrics_spec'),
    ...each(
      'model',
      'update delete put_metric_config create_metric_version update_metrics_schedule delete_metrics_schedule',
    ),
    ...each('project_job', 'update put_state append_logs append_errors'),
  ],
  'models:ingest': ['model_add_metrics_for_version'],
  'alerts:read': [
    ...each('model', 'list_alerts list_alert_rules'),
    ...each('alert_rule model_alert webhook', 'read'),
    'workspace_list_webhooks',
  ],
  'alerts:write': [
    ...each('model', 'create_alert create_alert_rule'),
    ...each('alert_rule webhook', 'update delete'),
    ...each('workspace', 'create_webhook test_webhook'),
  ],
  'connectors:read': [
    ...each('project', 'list_connectors list_datasets list_available_datasets'),
    ...each('connector', 'read list_datasets list_available_datasets'),
    ...each('dataset available_dataset', 'read'),
  ],
  'connectors:write': [
    ...each('project', 'create_connector create_dataset create_available_dataset'),
    ...each(
      'connector',
      'update delete put_check_result create_dataset put_available_datasets create_available_dataset',
    ),
    ...each('dataset', 'update delete'),
    ...each(
      'dataset available_dataset',
      'put_schema create_data_retrieval get_data_retrieval put_data_retrieval delete_data_retrieval',
    ),
  ],
  'connector-secrets:read': ['connector_get_sensitive_fields'],
  'data-planes:read': [
    ...each('workspace', 'list_data_planes list_data_plane_associations'),
    'project_list_data_plane_associations',
    ...each('data_plane', 'read list_associations'),
  ],
  // The catalogue's data_plane_dequeue_next_job is no role's: only a data plane's own credential has it.
  'data-planes:write': [
    ...each('workspace', 'create_data_plane create_data_plane_association'),
    ...each('data_plane', 'update delete regenerate_credentials delete_association'),
  ],
  'bindings:read': [...each(SCOPES, 'list_role_bindings'), ...each('user group', 'list_role_bindings')],
  'bindings:write': each(SCOPES, 'create_role_binding delete_role_binding'),
  'project:write': each('project', 'update delete'),
  'workspace:write': each('workspace', 'update delete create_project'),
  'users:read': [
    ...each('organization', 'list_users list_groups list_group_memberships'),
    ...each('group', 'read list_users'),
  ],
  'users:write': [
    ...each('organization', 'create_user create_service_account create_group'),
    ...each('user', 'update delete regenerate_credentials'),
    ...each('group', 'update delete create_membership delete_membership'),
  ],
  'organisation:write': each('organization', 'delete create_workspace'),
};

const OF_EVERY_ROLE = [
  ...each(`${SCOPES} role`, 'read'),
  ...each('organization', 'list_workspaces list_roles'),
  'workspace_list_projects',
];

export const permissionNamesOf = (role: string): string[] =>
  [
    ...OF_EVERY_ROLE,
    ...PERMISSIONS.filter((permission) => allows([role], permission)).flatMap(
      (permission) => NAMES[permission] ?? permission.replace(/\W/g, '_'),
    ),
  ].sort();
