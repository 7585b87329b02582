export { chooseDeal, type Deal, emergencyPurchase, type Permissions } from "./market/deals.ts";
export { type Listings, reviewListings } from "./market/listings.ts";
export { judgeOffer, type Offer, type Verdict } from "./market/offers.ts";
export { createValuation, type Position, type Valuation } from "./market/valuation.ts";
