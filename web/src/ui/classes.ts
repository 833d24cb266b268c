export function classes(base: string, flags: Record<string, unknown>): string {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}
