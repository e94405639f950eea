// JSON.stringify leaves these raw, and a terminal would obey them. Escaped, they parse to the same text.
const TERMINAL_CONTROLS = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export function withoutControls(json: string): string {
  return json.replace(TERMINAL_CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function jsonText(value: unknown, indented: boolean): string {
  return withoutControls(JSON.stringify(value, undefined, indented ? 2 : undefined));
}
