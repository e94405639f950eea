import { continuesBase64 } from './base64.ts';
import type { Secret } from './secret.ts';
import { isPlaceholder, wordShare } from './values.ts';

/**
 * Tokens that their own shape gives away. The first shape that fits names the kind.
 * None has a capturing group, and any part that more must follow has a bound, which keeps the search linear.
 */
const SHAPES: Readonly<Record<string, RegExp>> = {
  ANTHROPIC_KEY: /sk-ant-[\w-]{24,}/,
  OPENROUTER_KEY: /sk-or-v1-[\da-f]{32,}/,
  OPENAI_KEY: /sk-(?:(?:proj|svcacct|admin|None)-[\w-]{20,}|[A-Za-z\d]{20,})/,
  HUGGING_FACE_TOKEN: /(?:hf|api_org)_[A-Za-z\d]{30,}/,
  GROQ_KEY: /gsk_[A-Za-z\d]{40,}/,
  XAI_KEY: /xai-[A-Za-z\d]{40,}/,
  PERPLEXITY_KEY: /pplx-[A-Za-z\d]{40,}/,
  REPLICATE_TOKEN: /r8_[A-Za-z\d]{30,}/,
  NVIDIA_KEY: /nvapi-[\w-]{40,}/,
  PINECONE_KEY: /pcsk_\w{40,}/,
  LANGSMITH_KEY: /lsv2_(?:pt|sk)_\w{32,}/,
  AWS_ACCESS_KEY: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}(?![A-Za-z\d])/,
  AWS_BEDROCK_KEY: /ABSK[A-Za-z\d+/]{100,}={0,2}/,
  GOOGLE_API_KEY: /AIza[\w-]{30,}/,
  GOOGLE_OAUTH_SECRET: /GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}[\w-]|1\/\/0[\w-]{40,}/,
  AZURE_CLIENT_SECRET: /[\w~.]{3}\dQ~[\w~.-]{31,34}/,
  ALIBABA_ACCESS_KEY: /LTAI[A-Za-z\d]{16,}/,
  DIGITALOCEAN_TOKEN: /do[opr]_v1_[\da-f]{64}/,
  DATABRICKS_TOKEN: /dapi[\da-f]{32}(?:-\d)?/,
  HEROKU_KEY: /HRKU-[\w-]{36,}/,
  NETLIFY_TOKEN: /nfp_[A-Za-z\d]{36,}/,
  SUPABASE_KEY: /sbp_[\da-f]{40}|sb_secret_[\w-]{24,}/,
  PLANETSCALE_TOKEN: /pscale_(?:tkn|pw|oauth)_[\w-]{32,}/,
  VAULT_TOKEN: /hv[sbr]\.[\w-]{24,}/,
  TERRAFORM_TOKEN: /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}/,
  PULUMI_TOKEN: /pul-[\da-f]{40}/,
  DOPPLER_TOKEN: /dp\.(?:pt|ct|sa|st(?:\.[\w-]{1,35})?)\.[A-Za-z\d]{40,}/,
  TAILSCALE_KEY: /tskey-[\w-]{24,}/,
  ONEPASSWORD_TOKEN: /ops_eyJ[\w+/-]{100,}={0,2}/,
  GITHUB_TOKEN: /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/,
  GITLAB_TOKEN: /gl(?:pat|dt|rt|ptt|cbt|oas|agent)-[\w-]{20,}(?:\.[\da-z]{2}\.?[\da-z]{7,})?/,
  ATLASSIAN_TOKEN: /AT[AC]TT3[\w=-]{40,}|ATBB[A-Za-z\d]{28,}/,
  NPM_TOKEN: /npm_[A-Za-z\d]{30,}/,
  PYPI_TOKEN: /pypi-Ag[\w-]{50,}/,
  RUBYGEMS_KEY: /rubygems_[\da-f]{48}/,
  DOCKER_TOKEN: /dckr_[po]at_[\w-]{24,}/,
  STRIPE_KEY: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}={0,2}/,
  SQUARE_TOKEN: /sq0(?:atp|csp)-[\w-]{22,}/,
  SHOPIFY_TOKEN: /shp(?:at|ca|pa|ss)_[\da-fA-F]{32}/,
  SLACK_TOKEN: /(?:xox[abeprscd]|xapp)-[A-Za-z\d-]{20,}/,
  SLACK_WEBHOOK: /hooks\.slack\.com\/(?:services|workflows|triggers)\/[A-Za-z\d/]{30,}/,
  DISCORD_WEBHOOK: /discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/[\w-]{40,}/,
  DISCORD_TOKEN: /[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,}/,
  TELEGRAM_TOKEN: /(?:bot)?\d{8,10}:AA[\w-]{30,}/,
  TWILIO_KEY: /SK[\da-f]{32}(?![A-Za-z\d])/,
  SENDGRID_KEY: /SG\.[\w-]{16,32}\.[\w-]{30,}/,
  MAILGUN_KEY: /(?<![_-])key-[\da-f]{32}(?![A-Za-z\d])/,
  MAILCHIMP_KEY: /[\da-f]{32}-us\d{1,2}(?![A-Za-z\d])/,
  BREVO_KEY: /xkeysib-[\da-f]{64}-[A-Za-z\d]{16}/,
  NOTION_TOKEN: /(?:ntn|secret)_[A-Za-z\d]{43,}/,
  LINEAR_KEY: /lin_api_[A-Za-z\d]{40}/,
  AIRTABLE_TOKEN: /pat[A-Za-z\d]{14}\.[\da-f]{64}/,
  FIGMA_TOKEN: /figd_[\w-]{36,}/,
  POSTMAN_KEY: /PMAK-[\da-f]{24}-[\da-f]{34}/,
  GRAFANA_TOKEN: /glsa_\w{40,}|glc_[A-Za-z\d+/]{32,}={0,2}/,
  SENTRY_TOKEN: /sntry[su]_[\w+/=]{60,}/,
  NEW_RELIC_KEY: /NRAK-[A-Z\d]{27}/,
  DJANGO_SECRET_KEY: /django-insecure-[\w!@#$%^&*()=+-]{40,}/,
  PRIVATE_KEY: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  JWT: /(?<![\w-]{2})eyJ[\w-]{10,}={0,2}\.(?:eyJ[\w-]{4,}={0,2}\.[\w-]{16,}|[\w-]*(?:\.[\w-]{8,}){3})/,
};

const KINDS = Object.keys(SHAPES);
const GROUPS = Object.values(SHAPES).map(({ source }) => `(${source})`);
const ANY_SHAPE = new RegExp(`(?<![A-Za-z\\d])(?:${GROUPS.join('|')})`, 'g');
// Every shape lies within such a run, and prose has few, so most of a text is never tried against the shapes.
const LONG_RUN = /(?<![!-~])[!-~]{20}[!-~]*/g;
// Above this it is a name that happens to start like a token.
const MOST_WORDS = 0.85;

export function* providerTokens(text: string): Generator<Secret> {
  for (const run of text.matchAll(LONG_RUN)) {
    for (const match of run[0].matchAll(ANY_SHAPE)) {
      const [token, ...groups] = match;
      if (isPlaceholder(token) || wordShare(token) > MOST_WORDS) continue;
      const start = run.index + match.index;
      if (continuesBase64(text, start, token)) continue;
      yield { kind: KINDS[groups.indexOf(token)] ?? 'TOKEN', start, end: start + token.length };
    }
  }
}
