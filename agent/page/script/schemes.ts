/** Whether the browser would hand an address to another program, as it does `mailto:` and `zoommtg:`. */
export function leavesTheBrowser(address: string): boolean {
  return /^\s*(?!(https?|about|blob|data|javascript):)[a-z][a-z\d+.-]*:/i.test(address);
}
