import { LIMITS } from '../../api/limits.ts';
import { BUILT_IN, type Check, unavailable } from '../check.ts';
import { Pacer } from '../pacer.ts';
import { CONTACT_RECOGNISERS } from './contact.ts';
import { DATE_RECOGNISERS } from './dates.ts';
import { IDENTITY_RECOGNISERS } from './identity.ts';
import { PAYMENT_RECOGNISERS } from './payment.ts';
import { type Finding, recognise } from './recogniser.ts';

const RECOGNISERS = [...PAYMENT_RECOGNISERS, ...IDENTITY_RECOGNISERS, ...CONTACT_RECOGNISERS, ...DATE_RECOGNISERS];

// An unset threshold reads back as 0, so 0 means this.
const DEFAULT_CONFIDENCE = 0.5;

/** Of findings that overlap, the surest stays, and then the longest. */
function withoutOverlaps(findings: Finding[], textLength: number): Finding[] {
  const taken = new Uint8Array(findings.length > 0 ? textLength : 0);
  return findings
    .sort((a, b) => b.confidence - a.confidence || b.end - b.start - (a.end - a.start))
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end))
    .sort((a, b) => a.start - b.start);
}

export const checkPii: Check = async (config, { text }) => {
  const recognisers = RECOGNISERS.filter(({ entity }) => !config.disabled_pii_entities?.includes(entity));
  if (recognisers.length === 0) {
    return unavailable(
      'This version does not recognise names, places or NRP, and the rule asks for nothing else.',
      BUILT_IN,
    );
  }
  const threshold = config.confidence_threshold || DEFAULT_CONFIDENCE;
  const pacer = new Pacer();
  const candidates: Finding[] = [];
  for (const recogniser of recognisers) {
    for (const finding of recognise(recogniser, text)) if (finding.confidence >= threshold) candidates.push(finding);
    if (pacer.due) await pacer.pause();
  }
  const allowed = (config.allow_list ?? []).map((entry) => entry.trim().toLowerCase());
  const found = withoutOverlaps(candidates, text.length)
    .map(({ entity, confidence, start, end }) => ({ entity, span: text.slice(start, end), confidence, start, end }))
    .filter(({ span }) => !allowed.some((entry) => span.toLowerCase().includes(entry)));
  if (found.length === 0) return { result: 'Pass', engine: BUILT_IN };
  const entities = [...new Set(found.map(({ entity }) => entity))].sort();
  return {
    result: 'Fail',
    details: {
      message: `PII found in data: ${entities.join(', ')}`,
      pii_entities: found.slice(0, LIMITS.listedMatches),
      ...(found.length > LIMITS.listedMatches && { truncated: true }),
    },
    engine: BUILT_IN,
  };
};
