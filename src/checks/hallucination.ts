import { type Check, unavailable } from './check.ts';

export const checkHallucination: Check = async (_, { context }) =>
  context?.trim()
    ? unavailable('This version of Handrail has no engine for Hallucination rules.')
    : { result: 'Skipped', details: { message: 'A hallucination rule needs a context to check against.', claims: [] } };
