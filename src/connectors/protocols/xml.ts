import { XMLParser } from 'fast-xml-parser';
import * as z from 'zod';

const parser = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  isArray: (name) => name === 'Contents' || name === 'Blob',
});

export function xmlIn(text: string): unknown {
  try {
    return parser.parse(text);
  } catch {
    return undefined;
  }
}

const Fault = z.object({ Error: z.object({ Code: z.string(), Message: z.string(), Region: z.string() }).partial() });

/** S3 and Azure word an error alike. */
export const faultIn = (text: string): z.output<typeof Fault>['Error'] =>
  Fault.safeParse(xmlIn(text)).data?.Error ?? {};
