/** What a reader is told about how the request was read and routed. */
export const ROUTE_NOTICES = {
  route_by_search: () => "The model gave no valid route, so a keyword search chose the specialists.",
};
