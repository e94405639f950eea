import type { AuditEntry } from '../../api/account/organisations.ts';
import { theme } from '../../drawing/theme.ts';
import { AUDIT } from '../../sheets/account/audit.ts';
import { column, type Sheet } from '../../sheets/sheet.ts';
import { cleanField } from '../../text/clean.ts';
import { formatTime } from '../../time/time-format.ts';
import { changesOf, changesText, eventOf, withEditsJoined } from '../../workflows/account/audit-changes.ts';
import type { Size } from '../widgets/lines.tsx';
import { SheetTable, wordText } from '../widgets/sheet-table.tsx';

/** The command keeps its released columns; the screen leads with what happened. */
const ON_SCREEN: Sheet<AuditEntry> = {
  ...AUDIT,
  list: async (...asked) => withEditsJoined(await AUDIT.list(...asked)),
  columns: [
    column('created_at', 'Time', 13, { kind: 'time' }),
    column('actor', 'Who', 14),
    { name: 'event', title: 'What happened', width: 13, translated: true, value: eventOf },
    column('kind', 'Type', 12),
    column('target_name', 'Name', 14, { grows: true }),
    { name: 'changes', title: 'Changes', width: 30, grows: true, givesWay: 1, value: changesText },
  ],
};

function diffLines(entry: AuditEntry): string[] {
  const { created_at, actor, kind, target_name, project_name } = entry;
  const facts = [actor, formatTime(created_at, 'long'), project_name].filter(Boolean);
  return [
    `${theme.strong(cleanField(`${kind} ${target_name}`))}  ${wordText(eventOf(entry))}`,
    theme.muted(cleanField(facts.join(` ${theme.glyphs.dot} `))),
    ...changesOf(entry).flatMap(({ field, before, after }) => [
      ...(before === undefined ? [] : [theme.bad(cleanField(`- ${field}: ${before}`))]),
      ...(after === undefined ? [] : [theme.good(cleanField(`+ ${field}: ${after}`))]),
    ]),
  ];
}

export const AuditLog = ({ size }: { size: Size }) => <SheetTable sheet={ON_SCREEN} size={size} describe={diffLines} />;
