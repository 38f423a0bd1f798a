/** The price of one base unit of a resource for one hour. */
export interface Price {
  byFlavor: Record<string, number>;
  /** For a flavor without a price of its own. */
  otherwise?: number | undefined;
}

export interface PriceList {
  currency?: string | undefined;
  of(resource: string): Price | undefined;
}

/** By resource. */
export type PriceTable = Record<string, Price | undefined>;
