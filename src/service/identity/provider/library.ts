// oidc-provider prints a warning as it loads on Node 20. The sign-in tests run on 20, and operators can do nothing with it.
const { warn } = console;
console.warn = () => undefined;

export const { Provider, errors, interactionPolicy } = await import('oidc-provider').finally(() => {
  console.warn = warn;
});
