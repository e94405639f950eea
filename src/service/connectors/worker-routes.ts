import {
  type Assignment,
  addRunLog,
  deliverRows,
  endRun,
  findUnchangedPieces,
  noteBrokenPieces,
  putRunBlock,
  renewRun,
  takeNextJob,
} from '../../api/connectors/worker.ts';
import { messageOf } from '../../errors/input-error.ts';
import { noteSeen } from '../../store/connectors/data-planes.ts';
import { type Claim, claimNext, heldClaim, LEASE_MS } from '../../store/jobs.ts';
import { requireModel } from '../../store/monitoring/models.ts';
import { projectIdOf } from '../../store/schedule.ts';
import { HttpError } from '../http-error.ts';
import { JobRun } from '../jobs/run.ts';
import { type Context, route } from '../route.ts';
import { destinationIn } from './destination.ts';
import { recordFindings, subjectOf } from './jobs.ts';

type RunRequest = Context & { readonly params: { readonly job_id: string; readonly run_id: string } };

const runOf = ({ root, outbound, vault, signal }: Context, claim: Claim) =>
  new JobRun(root, claim, { outbound, vault }, signal);

async function assignmentOf(run: JobRun): Promise<Assignment> {
  const { name, stored, dataset } = await subjectOf(run);
  const { connector, sealed } = stored;
  const modelId = name === 'fetch_data' && dataset?.model_id;
  return {
    job_id: run.job.id,
    run_id: run.job.holder,
    name,
    project_id: await projectIdOf(run.store),
    heartbeat_ms: LEASE_MS / 3,
    connector_name: connector.name,
    settings: connector.settings,
    secret: sealed ? run.vault.open(sealed) : undefined,
    dataset,
    schema: modelId ? (await requireModel(run.store, modelId)).details.schema : undefined,
  };
}

/** Does something for a run that the calling data plane still holds. */
async function inRun<T>(request: RunRequest, work: (run: JobRun) => Promise<T>): Promise<T> {
  const { root, caller, params } = request;
  const lost = new HttpError(404, 'The job was cancelled, or another worker has taken it.');
  const claim = await heldClaim(root.db, params.job_id, params.run_id, caller.id);
  if (!claim) throw lost;
  await noteSeen(root, caller.id);
  const run = runOf(request, claim);
  return work(run).catch((error: unknown) => {
    throw run.signal.aborted ? lost : error;
  });
}

async function destinationOf(run: JobRun) {
  const { name, dataset } = await subjectOf(run);
  if (name !== 'fetch_data' || !dataset) throw new HttpError(400, 'The job is no sync.');
  return destinationIn(run, dataset);
}

export const routes = [
  route(takeNextJob, async (request) => {
    const { root, caller } = request;
    const data_plane = await noteSeen(root, caller.id);
    for (;;) {
      const claim = await claimNext(root, { dataPlane: caller.id });
      if (!claim) return { data_plane, job: null };
      const run = runOf(request, claim);
      try {
        await run.begin();
        return { data_plane, job: await assignmentOf(run) };
      } catch (error) {
        request.signal.throwIfAborted();
        await run.end(messageOf(error));
      }
    }
  }),
  route(renewRun, (request) => inRun(request, (run) => run.renew(request.body.progress))),
  route(addRunLog, (request) => inRun(request, (run) => run.log(request.body.level, request.body.message))),
  route(findUnchangedPieces, (request) =>
    inRun(request, async (run) => (await destinationOf(run)).unchanged(request.body.pieces)),
  ),
  route(putRunBlock, (request) =>
    inRun(request, async (run) => {
      const { batch_id, number, block } = request.body;
      return { batch_id: await (await destinationOf(run)).putBlock(batch_id, number, block) };
    }),
  ),
  route(deliverRows, (request) =>
    inRun(request, async (run) => ({ added: await (await destinationOf(run)).deliver(request.body) })),
  ),
  route(noteBrokenPieces, (request) =>
    inRun(request, async (run) => (await destinationOf(run)).noteBroken(request.body.pieces)),
  ),
  route(endRun, (request) =>
    inRun(request, async (run) => {
      const { findings } = request.body;
      if (!findings) return run.giveBack();
      const error = await recordFindings(run, findings).then(() => undefined, messageOf);
      run.signal.throwIfAborted();
      await run.end(error);
    }),
  ),
];
