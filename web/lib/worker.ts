/** The service worker shows pushes, and a page while the daemon is away. Browsers have none over plain HTTP. */
export const startServiceWorker = () => void navigator.serviceWorker?.register("/worker.js").catch(() => {});
