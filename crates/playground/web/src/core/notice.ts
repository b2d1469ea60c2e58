// News of something that has just happened, such as a refused file. It is no part of the input.

import { signal } from "@preact/signals";

/** What a module throws. */
export interface Fault {
  message: string;
  /** Whether nothing went wrong. */
  isRemark?: boolean;
  /** The field that it is shown beside. */
  field?: string;
  /** The line's text before the fault, at it, and after it. */
  excerpt?: [string, string, string];
}

/** It stays until it is closed, or the input changes. */
export const notice = signal<Fault>();

export function announce(news: string | Fault): void {
  notice.value = typeof news === "string" ? { message: news } : news;
}

export function remark(message: string): void {
  announce({ message, isRemark: true });
}

/** A library's words as a sentence. */
export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}
