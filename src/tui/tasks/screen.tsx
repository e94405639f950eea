import { useMemo } from 'react';
import { listGateways } from '../../api/gateway/gateways.ts';
import type { Rule } from '../../api/tasks/rule.ts';
import type { Task } from '../../api/tasks/tasks.ts';
import { truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField, quoted } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { gatewayAddress } from '../../workflows/gateway/address.ts';
import { useKeys } from '../keys/use-keys.ts';
import { type AreaCode, tabPlaces } from '../shell/area-code.ts';
import { commandLine } from '../shell/command-line.ts';
import { INFERENCES_HOME, withQuery } from '../shell/location.ts';
import { useNavigation } from '../shell/navigation.ts';
import { useSession } from '../shell/session.ts';
import { useOffers } from '../shell/use-offers.ts';
import { useRemembered } from '../shell/use-remembered.ts';
import { useUndoKey } from '../shell/use-rule-edit.tsx';
import { listLine } from '../widgets/grid.ts';
import { Lines, padded, spread, useBody } from '../widgets/lines.tsx';
import { Menu } from '../widgets/menu.tsx';
import { Unloaded } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { useSelection, useWindowTop } from '../widgets/use-list.ts';
import { usePager } from '../widgets/use-pager.tsx';
import { AddTask } from './add-task.tsx';
import { Connect } from './connect.tsx';
import { NoTasks } from './empty.tsx';
import { itemHint, itemLine, ruleItems, taskGrid, taskItems } from './items.ts';
import * as keys from './keys.ts';
import { TASK_KEYS } from './keys.ts';
import { tasksAndRules } from './places.ts';
import { previewLines, SMALLEST_PREVIEW } from './preview.ts';
import { SearchTasks } from './search-tasks.tsx';
import { useLinkedItem } from './use-linked-item.ts';
import { useRuleDialogs } from './use-rule-dialogs.tsx';
import { useTaskChanges } from './use-task-changes.tsx';
import { useTaskList } from './use-task-list.ts';
import { useTraffic } from './use-traffic.ts';
import { PAGE_SIZES, TABS, type TaskView, taskViewOf } from './view.ts';
import { ViewRule } from './view-rule.tsx';

const tabTitles = () => ({ tasks: t('Tasks'), defaults: t('Default rules'), archived: t('Deleted tasks') });

function statusLine({ tab, search }: TaskView, count: number | undefined, width: number): string {
  const names = tabTitles();
  const tabs = TABS.map((each) =>
    each === tab ? theme.strong(`[${names[each]}]`) : theme.muted(` ${names[each]} `),
  ).join('');
  const total =
    count === undefined ? '' : tab === 'defaults' ? t('{{count}} rules', { count }) : t('{{count}} tasks', { count });
  return spread(`${tabs}${search ? `  / ${cleanField(quoted(search))}` : ''}`, total, width);
}

function TasksScreen() {
  const { location, change, go } = useNavigation();
  const { target, may, copy } = useSession();
  const overlays = useOverlays();
  const { width, height } = useBody();
  const view = useMemo(() => taskViewOf(location.query), [location.query]);
  const query = useTaskList(view);
  const list = query.isError ? undefined : query.data;
  const [expanded, setExpanded] = useRemembered<ReadonlySet<string>>('expanded', new Set());
  const onDefaults = view.tab === 'defaults';
  const canAddRule = onDefaults ? may('default-rules:write') : view.tab === 'tasks' && may('tasks:write');
  const items = !list
    ? []
    : onDefaults
      ? ruleItems(list.defaults, undefined, canAddRule)
      : taskItems(list.tasks, expanded, canAddRule);
  const room = { width, height: height - 4 };
  const { index, select } = useSelection(
    items.map(({ id }) => id),
    room.height,
    { name: 'tasks' },
  );
  const item = items[index];
  const task = item?.task;
  const rule = item?.kind === 'rule' ? item.rule : undefined;

  const pages = list && (onDefaults ? 1 : Math.max(1, Math.ceil(list.count / view.pageSize)));
  const turnTo = (page: number, pageSize: number | string = view.pageSize) => {
    select(undefined);
    change({ page, pageSize }, { replace: true });
  };
  const hasNext = !query.isPlaceholderData && view.page + 1 < (pages ?? 0);
  const pageBar = usePager(
    {
      page: view.page,
      pages,
      hasNext,
      size: view.pageSize,
      sizes: PAGE_SIZES,
      onPage: turnTo,
      onSize: (size) => turnTo(0, size),
    },
    width,
  );

  const expand = ({ id }: Task, open: boolean) => {
    setExpanded((ids) => new Set(open ? [...ids, id] : [...ids].filter((other) => other !== id)));
    select(id);
  };
  const show =
    (holder: Task | undefined) =>
    ({ id }: Rule) => {
      if (holder) expand(holder, true);
      select(`${holder?.id}/${id}`);
    };
  useLinkedItem(query.isPlaceholderData ? undefined : list, expand, select);
  const dialogs = useRuleDialogs(list?.defaults ?? [], show);
  const addRule = canAddRule && item !== undefined && (() => dialogs.add(task));
  const showCreated = (created: Task) => {
    change({ view: undefined, searchQuery: undefined, page: undefined }, { replace: true });
    expand(created, true);
  };
  const changes = useTaskChanges(item);
  const inferences = task !== undefined && (() => go(withQuery(INFERENCES_HOME, { task_ids: task.id })));
  const hasGateway = useOffers(listGateways) && task !== undefined && !task.is_archived;
  const connect = hasGateway && (() => overlays.open((close) => <Connect task={task} onClose={close} />));
  const menu = Object.entries({
    [t('New rule')]: addRule,
    [t('Inferences')]: inferences,
    [t('Connect an application')]: connect,
    [t('Restore')]: changes.restore,
    [t('Delete')]: changes.remove,
  });
  const options = menu.flatMap(([label, run]) => (run ? [{ label, run }] : []));
  const listing = onDefaults ? { default: true } : { search: view.search, archived: view.tab === 'archived' };

  useKeys(TASK_KEYS, {
    ...changes,
    ...(rule && dialogs.keysFor(task, rule)),
    addRule,
    inferences,
    connect,
    open:
      item?.kind === 'task'
        ? () => expand(item.task, !expanded.has(item.id))
        : rule
          ? () => overlays.open((close) => <ViewRule rule={rule} onClose={close} />)
          : addRule,
    addTask:
      may('tasks:write') && (() => overlays.open((close) => <AddTask onCreated={showCreated} onClose={close} />)),
    search: !onDefaults && (() => overlays.open((close) => <SearchTasks initial={view.search} onClose={close} />)),
    clearSearch: view.search !== '' && (() => change({ searchQuery: undefined, page: undefined }, { replace: true })),
    nextView() {
      select(undefined);
      change({ view: TABS[TABS.indexOf(view.tab) + 1], page: undefined, searchQuery: undefined });
    },
    options:
      options.length > 0 &&
      (() => overlays.open((close) => <Menu title={t('Options')} items={options} onClose={close} />)),
    expand: task && (() => expand(task, true)),
    collapse: task && (() => expand(task, false)),
    copy: (rule ?? task) && (() => copy((rule ?? task)?.id ?? '', t('the id'))),
    command: () => copy(commandLine(target, [onDefaults ? 'rule' : 'task', 'list'], listing), t('the command')),
  });
  useUndoKey();

  const detailed = (list?.tasks ?? []).filter(({ id }) => expanded.has(id) || id === task?.id);
  const traffic = useTraffic(
    detailed.map(({ id }) => id),
    query.dataUpdatedAt,
  );
  const { offered, overall } = traffic;
  const grid = useMemo(() => taskGrid(width - 2, { offered, overall }), [width, offered, overall]);
  const top = useWindowTop(index, index + 1, room.height, items.length, 'tasks');
  const rows = items.slice(top, top + room.height).map((each, at) => {
    const mark = each.kind !== 'task' ? ' ' : expanded.has(each.id) ? theme.glyphs.open : theme.glyphs.closed;
    return listLine(itemLine(each, grid, traffic.of(each.task?.id), width - 2), top + at === index, width, mark);
  });
  const free = { width, height: room.height - rows.length - 1 };
  if (item && free.height >= SMALLEST_PREVIEW) {
    const baseUrl = hasGateway ? gatewayAddress(target, task).base_url : undefined;
    const preview = { item, baseUrl, stats: traffic.of(task?.id), expanded: expanded.has(task?.id ?? '') };
    rows.push('', ...previewLines(preview, free));
  }
  const heading = onDefaults
    ? theme.muted(t('These run on every task, unless a task turns them off.'))
    : `  ${grid.heading}`;
  return (
    <>
      <Lines lines={[statusLine(view, list?.count, width), items.length > 0 ? truncate(heading, width) : '']} />
      {!list && <Unloaded query={query} failure={t('Failed to load tasks')} size={room} />}
      {list &&
        (items.length > 0 ? (
          <Lines lines={padded(rows, room.height)} />
        ) : (
          <NoTasks view={view} canAdd={may('tasks:write')} size={room} />
        ))}
      <Lines lines={[theme.muted(truncate(itemHint(item), width)), onDefaults ? '' : pageBar]} />
    </>
  );
}

export const TASKS_AREA: AreaCode = {
  Screen: TasksScreen,
  keys,
  tabs: () => tabPlaces(tabTitles(), 'view'),
  named: ({ client }, signal) => tasksAndRules(client, signal),
};
