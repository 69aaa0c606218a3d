// The page's address, under which this tab keeps its trial.
export const trialKey = () => `trial ${location.pathname}${location.search}`;

// The address changes when a new game is first saved. Its trial goes with it, even if Try it has not loaded yet.
export function changeAddress(address) {
  const oldKey = trialKey();
  history.replaceState(history.state, "", address);
  try {
    const kept = sessionStorage.getItem(oldKey);
    sessionStorage.removeItem(oldKey);
    if (kept) sessionStorage.setItem(trialKey(), kept);
  } catch {
    // Then nothing was kept.
  }
}
