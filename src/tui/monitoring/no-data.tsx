import { cleanField } from '../../text/clean.ts';
import { shellWord } from '../../text/shell-words.ts';
import { t } from '../../text/translate.ts';
import { Notice } from '../widgets/notice.tsx';
import type { PartProps } from './selection.tsx';

export const NoData = ({ model, size }: PartProps) =>
  model.inference_count > 0 ? (
    <Notice
      heading={t('No data in this range')}
      text={[t('t changes the time range, and x removes a filter.')]}
      size={size}
    />
  ) : (
    <Notice
      heading={t('No inferences yet')}
      text={[`handrail model ingest ${cleanField(shellWord(model.name))} FILE`, '', t('Then press r.')]}
      size={size}
    />
  );
