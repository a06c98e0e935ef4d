/** Puts off making something until it is first used. Formatters and parsers would slow every start. */
export function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
