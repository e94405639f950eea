import { useQueryClient } from '@tanstack/react-query';
import { saveProject } from '../../config/projects.ts';
import { cellWidth, wrap } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';
import type { AnyValues } from '../../sheets/inputs.ts';
import type { Action, Named, Outcome } from '../../sheets/sheet.ts';
import { cleanField } from '../../text/clean.ts';
import { t } from '../../text/translate.ts';
import { useSession } from '../shell/session.ts';
import { useAction } from '../shell/use-action.ts';
import { ActionForm } from './action-form.tsx';
import { Confirm } from './confirm.tsx';
import { useBody } from './lines.tsx';
import { useOverlays } from './overlays.tsx';
import { ScrollPane } from './pane.tsx';
import { TableDialog } from './table-dialog.tsx';

/** Gives the functions that show lines in a pane, and that take an action through its question or form to its outcome. */
export function useSheetActions() {
  const { client, toasts, terminal, factory, target, switchTo } = useSession();
  const { open } = useOverlays();
  const queries = useQueryClient();
  const { run, busy } = useAction();
  const { width: room } = useBody();

  function show(title: string, lines: readonly string[]): void {
    const width = Math.min(room, Math.max(50, cellWidth(title) + 6, ...lines.map((line) => cellWidth(line) + 4)));
    open((close) => (
      <ScrollPane
        title={title}
        width={width}
        lines={lines.flatMap((line) => (cellWidth(line) > width - 4 ? wrap(line, width - 4) : line))}
        onClose={close}
      />
    ));
  }

  function start<Row extends Named | undefined>(action: Action<Row>, row: Row, onDone?: () => void): void {
    const title = t(action.summary);
    const failure = t('That did not work');
    const perform = async (values: AnyValues, signal?: AbortSignal) => {
      const outcome = await action.run({ client, values, row, signal });
      const { project } = outcome;
      if (project) await switchTo({ ...target, project }, () => saveProject(factory.folders, target, project));
      if (outcome.failure) {
        await queries.invalidateQueries();
        throw new Error(outcome.failure);
      }
      onDone?.();
      return outcome;
    };
    const showOutcome = ({ message, warnings = [], table, secret }: Outcome) => {
      if (message) toasts.show('success', cleanField(message));
      if (warnings.length > 0)
        show(title, [cleanField(message ?? ''), '', ...warnings.map((each) => theme.warning(cleanField(each)))]);
      if (secret) terminal.copy(secret);
      if (secret)
        show(title, [
          theme.strong(cleanField(secret)),
          '',
          action.readOnly ? t('Copied.') : t('Copied. It is shown only this once.'),
        ]);
      else if (table?.length === 0) show(title, [t('No Rows')]);
      else if (table) open((close) => <TableDialog title={title} rows={table} onClose={close} />);
    };
    const runWithoutForm = () =>
      run((signal) => perform({}, signal), { failure, readOnly: action.readOnly, onDone: showOutcome });
    const { inputs, question, preview } = action;
    if (inputs) {
      let outcome: Outcome = {};
      run(
        async () => ({ initial: await action.initial?.(client, row), choices: await action.choices?.(client, row) }),
        {
          failure,
          readOnly: true,
          onDone: (loaded) =>
            open((close) => (
              <ActionForm
                {...loaded}
                title={title}
                inputs={inputs}
                steps={action.steps}
                preview={preview && ((values) => preview({ client, values, row }))}
                onSubmit={async (values) => {
                  outcome = await perform(values);
                  void queries.invalidateQueries();
                }}
                onClose={() => {
                  close();
                  showOutcome(outcome);
                }}
              />
            )),
        },
      );
    } else if (question)
      open((close) => (
        <Confirm
          title={title}
          question={cleanField(t(question, { name: row?.name ?? '' }))}
          verb={t('Yes')}
          onConfirm={runWithoutForm}
          onClose={close}
        />
      ));
    else runWithoutForm();
  }
  return { show, start, busy };
}
