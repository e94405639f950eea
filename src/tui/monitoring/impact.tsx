import { useQueryClient } from '@tanstack/react-query';
import { getImpact } from '../../api/monitoring/model-reports.ts';
import { outcomeNames } from '../../api/monitoring/model-schema.ts';
import { editModel } from '../../api/monitoring/models.ts';
import { impactLines, outcomeLabel } from '../../reports/monitoring.ts';
import { t } from '../../text/translate.ts';
import { readNumber } from '../../workflows/monitoring/filters.ts';
import { useKeys } from '../keys/use-keys.ts';
import { useSession } from '../shell/session.ts';
import { FieldsForm } from '../widgets/fields-form.tsx';
import { Lines } from '../widgets/lines.tsx';
import { Loaded, Scrolled } from '../widgets/loaded.tsx';
import { Notice } from '../widgets/notice.tsx';
import { useOverlays } from '../widgets/overlays.tsx';
import { MODEL_KEYS } from './keys.ts';
import { type PartProps, useSelection } from './selection.tsx';

export function ImpactTab({ model, size }: PartProps) {
  const { client, may } = useSession();
  const { open } = useOverlays();
  const queries = useQueryClient();
  const { id, params, read, line } = useSelection(model, ['impact']);
  const { impact_values: values = {}, schema } = model;
  const hint =
    schema.output_type === 'regression' ? t('The cost of a unit of error') : t('What one is worth; a loss is negative');
  const edit = () =>
    open((close) => (
      <FieldsForm
        title={t('Values of outcomes')}
        verb={t('Save')}
        fields={outcomeNames(schema).map((name) => ({
          id: name,
          label: outcomeLabel(name),
          initial: String(values[name] ?? ''),
          hint,
        }))}
        onSubmit={async (typed) => {
          const given = Object.entries(typed).filter(([, text]) => text.trim());
          await client.call(editModel, {
            params,
            body: { impact_values: Object.fromEntries(given.map(([name, text]) => [name, readNumber(text)])) },
          });
          await queries.invalidateQueries();
        }}
        onClose={close}
      />
    ));
  useKeys(MODEL_KEYS, { edit: may('models:write') && edit });
  const rest = { ...size, height: size.height - 1 };
  if (Object.keys(values).length === 0)
    return (
      <Notice
        heading={t('No outcome has a value yet')}
        text={[may('models:write') && t('Press e to say what each is worth.')]}
        size={size}
      />
    );
  return (
    <>
      <Lines lines={[line(size.width, t('Business Impact'))]} />
      <Loaded id={id} size={rest} load={(signal) => client.call(getImpact, { params, body: read() }, signal)}>
        {(impact) => <Scrolled lines={impactLines(impact)} size={rest} />}
      </Loaded>
    </>
  );
}
