import { useState } from 'react';
import { truncate } from '../../drawing/cells.ts';
import { AXIS_CELLS } from '../../drawing/charts.ts';
import { lineChart, type Threshold } from '../../drawing/line-chart.ts';
import { theme } from '../../drawing/theme.ts';
import { cleanField } from '../../text/clean.ts';
import { clamp, type Size, spread } from './lines.tsx';

const MOST_POINTS = 100;

interface Point {
  readonly name: string;
  readonly value: number | null;
  /** What the cursor reads off. */
  readonly text: string;
}

/** A chart under its legend, with a cursor that starts on the last point and brings earlier ones into view. */
export function useChart(
  legend: string,
  points: readonly Point[],
  { width, height }: Size,
  thresholds?: readonly Threshold[],
) {
  const [back, setBack] = useState(0);
  const at = clamp(points.length - 1 - back, 0, points.length - 1);
  const room = Math.min(MOST_POINTS, width - AXIS_CELLS);
  const first = clamp(at - Math.floor(room / 2), 0, points.length - room);
  const shown = points.slice(first, first + room);
  const name = (point: Point | undefined) => truncate(cleanField(point?.name ?? ''), 24);
  const reading = `${name(points[at])}: ${theme.strong(points[at]?.text ?? '')}`;
  const series = {
    values: shown.map(({ value }) => value),
    ends: [name(shown[0]), shown.length > 1 ? name(shown.at(-1)) : ''] as const,
    cursor: at - first,
    thresholds,
  };
  return {
    lines: [
      spread(
        `${theme.secondary(theme.glyphs.horizontal)} ${truncate(cleanField(legend), Math.floor(width / 2.5))}`,
        reading,
        width,
      ),
      ...lineChart(series, width, height - 3),
    ],
    at,
    earlier: () => setBack(Math.min(points.length - 1, points.length - at)),
    later: () => setBack(Math.max(0, points.length - 2 - at)),
  };
}
