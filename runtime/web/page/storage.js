// The player's files, in IndexedDB. The game reads a copy in memory, so it plays on where nothing can be stored.

const STORE = "files";
/** Some browsers never answer where storage is blocked. */
const OPEN_MILLISECONDS = 20_000;

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** Set once every file has been read, so that nothing is replaced that the player has not seen. */
let databaseName = "";
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** Tells the game's other tabs of each write, so that they ask before they replace it. @type {BroadcastChannel | undefined} */
let otherTabs;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/**
 * Opens it again if the browser has closed it.
 * @param {string} name
 */
function open(name) {
    database ??= (async () => {
        const request = indexedDB.open(name, 1);
        request.onupgradeneeded = () => request.result.createObjectStore(STORE);
        const opened = await resultOf(request);
        opened.onclose = () => {
            database = undefined;
        };
        return opened;
    })();
    return database;
}

/** @param {string} name */
async function readAll(name) {
    const store = (await open(name)).transaction(STORE).objectStore(STORE);
    const [names, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    return names.map((key, index) => ({ file: String(key), bytes: /** @type {Uint8Array} */ (contents[index]) }));
}

/** @param {string} name */
export async function openStorage(name) {
    /** @type {Promise<undefined>} */
    const timeout = new Promise((resolve) => setTimeout(resolve, OPEN_MILLISECONDS));
    const stored = await Promise.race([readAll(name), timeout]).catch((error) => console.warn(error));
    if (!stored) return;
    for (const { file, bytes } of stored) files.set(file, bytes);
    databaseName = name;
    otherTabs = new BroadcastChannel(name);
    otherTabs.onmessage = ({ data }) => files.set(data.name, data.bytes);
}

export function isBlocked() {
    return !databaseName;
}

/** @param {string} name */
export function readFile(name) {
    return files.get(name);
}

/**
 * One transaction, so that a failure leaves the old bytes.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<void>}
 */
async function store(name, bytes) {
    if (isBlocked()) throw new DOMException("", "SecurityError");
    const transaction = (await open(databaseName)).transaction(STORE, "readwrite", { durability: "strict" });
    transaction.objectStore(STORE).put(bytes, name);
    // At once, since the page may be closing.
    transaction.commit();
    return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error);
    });
}

/**
 * @param {string} name
 * @param {Uint8Array} view Of the game's own memory.
 * @returns {{outcome?: string}} Once it has ended, its outcome is empty or the name of its exception.
 */
export function writeFile(name, view) {
    const bytes = view.slice();
    /** @type {{outcome?: string}} */
    const write = {};
    files.set(name, bytes);
    otherTabs?.postMessage({ name, bytes });
    store(name, bytes).then(
        () => (write.outcome = ""),
        (/** @type {Error | null} */ error) => (write.outcome = error?.name ?? "AbortError"),
    );
    return write;
}
