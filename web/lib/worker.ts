/** The service worker shows pushes, and a page while the daemon is away. Browsers have none over plain HTTP. */
export const startWorker = () => void navigator.serviceWorker?.register("/worker.js").catch(() => {});
