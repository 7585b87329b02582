/** Whether JSON opens more than `limit` brackets at once. It reads the text, so nothing is built or recursed into. */
export function nestsDeeperThan(limit: number, json: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === '"') isInString = !isInString;
    else if (isInString) at += Number(char === "\\");
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > limit) return true;
  }
  return false;
}
