// Keeps one whole build for playing offline.
//
// The page comes from the network whenever that answers, and names every other file by its
// content. So one reload reaches a new build, and files of two builds can never mix.
/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
// Caches are shared by an origin, which may host several copies of the game.
const CACHE_PREFIX = `flagrush ${SCOPE} `;
const CACHE = `${CACHE_PREFIX}{{build}}`;
const ASSETS = "{{assets}}".split(" ").map((path) => SCOPE + path);
const MANIFEST = `${SCOPE}manifest.webmanifest`;
const NETWORK_TIMEOUT_MS = 4000;

/** @returns {Promise<void>} */
async function cacheBuild() {
  const page = await fetch(SCOPE, { cache: "no-cache" });
  if (!(await page.clone().text()).includes('data-build="{{build}}"')) {
    throw new Error("the page is of another build");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll([...ASSETS, MANIFEST]);
  await cache.put(SCOPE, page);
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {string} url
 * @returns {Promise<Response | undefined>}
 */
function cached(url) {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

/**
 * The network's answer, unless it fails, stalls or is a proxy's error page.
 * @param {Request} request
 * @param {string} url what to look for in the cache
 * @returns {Promise<Response>}
 */
async function networkFirst(request, url) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const response = await Promise.race([fresh, timeout]).catch(() => undefined);
  // A redirect or a 401 is a proxy asking the player to sign in, which they must get to see.
  if (response && response.status < 404) return response;
  return (await cached(url)) ?? fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(cacheBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (request.method !== "GET") return;
  if (url === SCOPE || url === MANIFEST) {
    event.respondWith(networkFirst(request, url));
  } else if (ASSETS.includes(url)) {
    event.respondWith(cached(url).then((response) => response ?? fetch(request)));
  }
});
