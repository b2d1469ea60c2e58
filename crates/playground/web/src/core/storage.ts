// The browser's storage, which may be full or turned off. The pages work without it.

type Place = "localStorage" | "sessionStorage";

export function recall(place: Place, key: string): string | null {
  try {
    return window[place].getItem(`search-kit ${key}`);
  } catch {
    return null;
  }
}

/** It says whether there was room. */
export function remember(place: Place, key: string, value: string): boolean {
  try {
    // An old value must not outlive a new one that does not fit.
    window[place].removeItem(`search-kit ${key}`);
    window[place].setItem(`search-kit ${key}`, value);
    return true;
  } catch {
    return false;
  }
}
