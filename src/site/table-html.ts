export { labelOf } from "../catalogue/query/rows.ts";
