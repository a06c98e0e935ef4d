/** Keeps a result until the running call to the script returns. The page cannot change before that. */
export function forThisCall<T>(compute: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => {
    if (!kept) {
      kept = { value: compute() };
      queueMicrotask(() => {
        kept = undefined;
      });
    }
    return kept.value;
  };
}
