import { SettingsError } from './settings-error.ts';

/** For a million tokens, in whatever currency the user thinks in. */
export interface Price {
  readonly prompt: number;
  readonly response: number;
}

/** By a model's name. One that ends in a star stands for every name that begins so. */
export type Prices = ReadonlyMap<string, Price>;

const ENTRY = /^(.+?)\s*=\s*(\d*\.?\d+)\s*\/\s*(\d*\.?\d+)$/;

export function pricesIn(setting = ''): Prices {
  const entries = setting
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
  return new Map(
    entries.map((entry) => {
      const [, model, prompt, response] = ENTRY.exec(entry) ?? [];
      if (model) return [model, { prompt: Number(prompt), response: Number(response) }];
      throw new SettingsError(
        `prices has "${entry}". Write MODEL=IN/OUT for a million tokens, such as "gpt-4o*=2.5/10, *=1/3".`,
      );
    }),
  );
}

/** The model's own price, or else that of the longest beginning that fits. */
export function priceOf(prices: Prices, model: string | null): Price | undefined {
  const name = model ?? '';
  const fitting = [...prices.keys()].filter((key) => key.endsWith('*') && name.startsWith(key.slice(0, -1)));
  return prices.get(name) ?? prices.get(fitting.sort((a, b) => b.length - a.length)[0] ?? name);
}
