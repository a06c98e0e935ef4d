// The count shows whether the extension's storage has lasted.
chrome.storage.local.get({ pages: 0 }).then(async ({ pages }) => {
  await chrome.storage.local.set({ pages: pages + 1 });
  document.documentElement.dataset.lantern = pages + 1;
});

chrome.runtime.onMessage.addListener((note) => {
  document.documentElement.dataset.note = note;
});
