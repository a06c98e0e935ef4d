// Waiting for the page by watching it.

const quietFor = 80;
const longestWait = 1000;

/** A page that is not being drawn gets no frames. */
export function nextFrame(): Promise<void> {
  return new Promise((done) => {
    requestAnimationFrame(() => done());
    setTimeout(done, 100);
  });
}

/** Resolves once the document has stopped changing, or has kept on for too long. */
export async function quiet(): Promise<void> {
  await nextFrame();
  await new Promise<void>((done) => {
    const finish = () => {
      observer.disconnect();
      clearTimeout(calm);
      clearTimeout(limit);
      done();
    };
    let calm = setTimeout(finish, quietFor);
    const limit = setTimeout(finish, longestWait);
    const observer = new MutationObserver(() => {
      clearTimeout(calm);
      calm = setTimeout(finish, quietFor);
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  });
}
