/** The class that gives a message its capital, unless it begins with a path, a host or a setting's name. */
export function sentence(text: string): string {
  return /^\p{L}[\p{L}'’-]*[,:]?(\s|$)/u.test(text) ? "sentence" : "";
}
