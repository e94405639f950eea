import fc from 'fast-check';

// Property tests are seeded, so that a run can be repeated. SEED tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 7411) });
