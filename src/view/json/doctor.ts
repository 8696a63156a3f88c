export function checksJson(checks: readonly Record<'name' | 'state' | 'detail', string>[]): object {
  return { checks: checks.map(({ name, state, detail }) => ({ name, state, detail })) };
}
