// The browser's storage, which may be full or turned off. The pages work without it.

type Place = "localStorage" | "sessionStorage";

export function recall(place: Place, key: string): string | null {
  try {
    return window[place].getItem(`search-kit ${key}`);
  } catch {
    return null;
  }
}

export function remember(place: Place, key: string, value: string): void {
  try {
    // An old value must not outlive a new one that does not fit.
    window[place].removeItem(`search-kit ${key}`);
    window[place].setItem(`search-kit ${key}`, value);
  } catch {
    // The address still holds the work.
  }
}
