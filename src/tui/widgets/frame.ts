import { cellWidth, fitTo, truncate } from '../../drawing/cells.ts';
import { theme } from '../../drawing/theme.ts';

interface Pane {
  readonly title: string;
  /** Cells inside the frame, without its padding. */
  readonly width: number;
  readonly lines: readonly string[];
  /** Set into the bottom edge. */
  readonly note?: string;
}

/** Panes side by side in one frame, `height` lines tall inside. */
export function framed(panes: readonly Pane[], height: number, paint = theme.muted): string[] {
  const { horizontal, vertical, frame } = theme.glyphs;
  const edge = (corners: string, label: (pane: Pane) => string | undefined) => {
    const parts = panes.map((pane) => {
      const text = label(pane) ? ` ${truncate(label(pane) ?? '', pane.width)} ` : '';
      return text + paint(horizontal.repeat(Math.max(0, pane.width + 2 - cellWidth(text))));
    });
    return paint(corners.charAt(0)) + parts.join(paint(corners.charAt(1))) + paint(corners.charAt(2));
  };
  const side = paint(vertical);
  const rows = Array.from(
    { length: height },
    (_, row) => `${side} ${panes.map((pane) => fitTo(pane.lines[row] ?? '', pane.width)).join(` ${side} `)} ${side}`,
  );
  return [edge(frame.slice(0, 3), (pane) => pane.title), ...rows, edge(frame.slice(3), (pane) => pane.note)];
}

/** Where a scrolled view stands, or nothing if it shows everything. */
export function scrollNote(top: number, height: number, total: number): string | undefined {
  return total > height ? theme.muted(`${top + 1}-${Math.min(total, top + height)}/${total}`) : undefined;
}

/** A line across the screen with a title set into it. Parts that are missing are left out. */
export function titleRule(parts: readonly (string | false | null | undefined)[], width: number): string {
  const { horizontal, dot } = theme.glyphs;
  const title = truncate(parts.filter(Boolean).join(` ${dot} `), width - 4);
  const rest = horizontal.repeat(Math.max(0, width - cellWidth(title) - 3));
  return `${theme.muted(horizontal)} ${title} ${theme.muted(rest)}`;
}

/** The cells between two columns of `sideBySide`. */
export const DIVIDER_CELLS = 3;

/** Two columns of lines, with a line down between them. */
export function sideBySide(
  left: readonly string[],
  leftWidth: number,
  right: readonly string[],
  height: number,
): string[] {
  const divider = ` ${theme.muted(theme.glyphs.vertical)} `;
  return Array.from({ length: height }, (_, row) => fitTo(left[row] ?? '', leftWidth) + divider + (right[row] ?? ''));
}
