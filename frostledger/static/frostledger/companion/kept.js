// Games as this phone keeps them, so that taps outlive the page. Each has the address that its taps go to.
const PREFIX = "table ";
// The first release kept them under their address, and its taps can go only there.
const FIRST_PREFIX = "play ";

export const keyFor = (playId) => PREFIX + playId;

export function load(key) {
  try {
    const game = JSON.parse(localStorage.getItem(key));
    return game && key.startsWith(FIRST_PREFIX) ? { ...game, url: key.slice(FIRST_PREFIX.length) } : game;
  } catch {
    return null; // storage is switched off
  }
}

/** Says whether it could. With no game, forgets it. */
export function save(key, game) {
  try {
    if (game) localStorage.setItem(key, JSON.stringify(game));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export function keptGames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) || key.startsWith(FIRST_PREFIX));
    return keys.map((key) => ({ key, game: load(key) })).filter(({ game }) => game);
  } catch {
    return [];
  }
}

export const isFirstRelease = (key) => key.startsWith(FIRST_PREFIX);
