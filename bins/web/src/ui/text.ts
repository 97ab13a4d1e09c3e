export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A key as words. */
export function spaced(key: string): string {
  return key.replaceAll("_", " ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The class names that are not switched off. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** A share from 0 to 1 as a CSS length. */
export function length(share: number): string {
  return `${Math.min(Math.max(share || 0, 0), 1) * 100}%`;
}
