import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { type Environment, foldersOf } from '../config/paths.ts';
import { makePrivateFolder } from '../config/private-file.ts';
import { saveSettings } from '../config/save-settings.ts';
import { InputError, messageOf } from '../errors/input-error.ts';
import { DEFAULTS, isEncoder, type LocalModel, PURPOSES, type Purpose, RUNTIME } from '../llm/local/catalogue.ts';
import { type Downloading, downloadModel } from '../llm/local/download.ts';
import { problemWith, runtimeIn } from '../llm/local/files.ts';
import { RULE_TYPE_NAMES, RULE_TYPES } from '../rule-types/registry.ts';
import { Engines, runtimeFolder } from '../service/engines/engines.ts';
import { Pool } from '../service/engines/pool.ts';

interface Pulling extends Omit<Downloading, 'env'> {
  /** A model's name on the hub, or a folder of the user's; with neither, the default. */
  readonly model?: string | undefined;
  readonly from?: string | undefined;
  /** Installs the native runtime for an encoder too, which would otherwise run on WebAssembly. */
  readonly native?: boolean | undefined;
  onStep(text: string): void;
}

const homeOf = (env: Environment, purpose: Purpose) => join(foldersOf(env).data, 'weights', purpose);

/** The model that was set up for a purpose itself, and not the standard one in its place. */
function ownModel(env: Environment, purpose: Purpose): LocalModel | undefined {
  const model = new Engines(env).model(purpose);
  return model?.purpose === purpose ? model : undefined;
}

export function listWeights(env: Environment) {
  return PURPOSES.map((purpose) => {
    const model = ownModel(env, purpose);
    const { model: default_model, licence } = DEFAULTS[purpose];
    return {
      name: purpose,
      folder: model?.folder ?? null,
      problem: (model && problemWith(model)) ?? null,
      default_model,
      licence,
    };
  });
}

async function installRuntime(env: Environment, { signal, onStep }: Pulling): Promise<void> {
  const folder = runtimeFolder(env);
  if (runtimeIn(folder)) return;
  onStep(`Installing ${RUNTIME.name} ${RUNTIME.version} (about 500 MB) in ${folder}`);
  makePrivateFolder(folder);
  // Its install script would download CUDA from outside the registry.
  const args = [
    'install',
    '--prefix',
    '.',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--save-exact',
    `${RUNTIME.name}@${RUNTIME.version}`,
  ];
  try {
    await promisify(execFile)('npm', args, { cwd: folder, env, signal, shell: process.platform === 'win32' });
  } catch (error) {
    rmSync(join(folder, 'node_modules'), { recursive: true, force: true });
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(`npm could not install ${RUNTIME.name}: ${(stderr || message).split('\n').slice(0, 3).join(' ')}`);
  }
}

/** Runs the model once, so that one which cannot do its job is never set up. */
async function tryOut(model: LocalModel, signal: AbortSignal): Promise<void> {
  const helper = new Pool();
  const patience = { timeoutMs: 300_000, signal, interruptible: true };
  // The toxicity head refuses any encoder but the one that it was trained on.
  const purpose = model.purpose === 'standard' ? 'toxicity' : model.purpose;
  const type = RULE_TYPE_NAMES.find((each) => RULE_TYPES[each].engines.model === purpose);
  // A claim that the context repeats word for word would never reach the model.
  const [text, context] = ['The parcel arrived.', 'It was delivered on Monday.'];
  try {
    if (type) {
      const check = { type, settings: '{}', model };
      const [outcome] = (await helper.run('check', [[check], { text, context }, false], patience)).outcomes;
      if (outcome?.result === 'Unavailable') throw new Error(outcome.details?.message ?? '');
    } else await helper.run('generate', [model, [{ role: 'user', content: text }], 1], patience);
  } catch (error) {
    throw new InputError(`The model does not work for ${model.purpose}, and nothing was changed. ${messageOf(error)}`);
  } finally {
    helper.close();
  }
}

/** Sets a model up, and gives its folder. What was set up before stays until the new one has run. */
export async function pullWeights(env: Environment, purpose: Purpose, pulling: Pulling): Promise<string> {
  const { model: name = DEFAULTS[purpose].model, from, onStep, signal } = pulling;
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(name))
    throw new InputError('A model is named as OWNER/NAME. For a folder, use --from.');
  if (from !== undefined && !existsSync(join(from, 'config.json')))
    throw new InputError(`${from} is not a model's folder: it has no config.json.`);
  const home = homeOf(env, purpose);
  makePrivateFolder(home);
  const draft = mkdtempSync(join(home, '.pulling-'));
  try {
    if (from === undefined) {
      onStep(`Downloading ${name}`);
      await downloadModel(name, purpose, draft, { ...pulling, env });
    }
    if (pulling.native || !isEncoder(purpose)) await installRuntime(env, pulling);
    await tryOut({ purpose, folder: resolve(from ?? draft), runtime: runtimeFolder(env) }, signal);
    const folder = resolve(from ?? join(home, name.split('/')[1] ?? ''));
    if (from === undefined) {
      rmSync(folder, { recursive: true, force: true });
      renameSync(draft, folder);
    }
    const before = ownModel(env, purpose)?.folder;
    await saveSettings(foldersOf(env), { [`weights.${purpose}`]: folder });
    if (before && before !== folder && dirname(before) === home) rmSync(before, { recursive: true, force: true });
    return folder;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Deletes what was downloaded. A folder of the user's is only forgotten. */
export async function removeWeights(env: Environment, purpose: Purpose): Promise<void> {
  await saveSettings(foldersOf(env), { [`weights.${purpose}`]: undefined });
  rmSync(homeOf(env, purpose), { recursive: true, force: true });
}
