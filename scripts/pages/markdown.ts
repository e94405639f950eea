export const GENERATED = '<!-- Made by `npm run generate`. Change the source, not this page. -->';

export const code = (text: string) => `\`${text}\``;

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}
