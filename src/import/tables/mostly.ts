/** Whether more than half pass. A source is judged by its majority, since any one row may be odd. */
export function mostly<Item>(items: readonly Item[], test: (item: Item) => unknown): boolean {
  return items.filter((item) => test(item)).length > items.length / 2;
}
